"""The system's own browser, for the browser tests and the pictures."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")
# These keep it from talking to anything but the test's server.
QUIET = [
    f"--disable-{feature}"
    for feature in ("background-networking", "component-update", "quic", "sync")
]


def find_chromium():
    """None leaves it to Playwright, which looks for the one that it installs."""
    return next(filter(None, map(shutil.which, NAMES)), None)
