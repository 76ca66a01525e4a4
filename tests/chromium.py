"""The system's own browser, for the browser tests and the pictures."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_chromium():
    """None leaves it to Playwright, which looks for the one that it installs."""
    return next(filter(None, map(shutil.which, NAMES)), None)
