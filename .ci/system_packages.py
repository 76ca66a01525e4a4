"""See to the system packages that `run`, `test`, `postgres` or `https` needs.

Root installs them, someone at a terminal is asked, and anyone else is given the line to run.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from ctypes.util import find_library
from pathlib import Path
from typing import NamedTuple


class Need(NamedTuple):
    """A need is a system package: how to tell that it is there, and its name in each manager."""

    found: Callable[[], object]
    apt: str
    dnf: str
    brew: str


def library(name: str) -> Callable[[], object]:
    return lambda: find_library(name) or any(Path("/opt/homebrew/lib").glob(f"lib{name}.*"))


def program(*names: str) -> Callable[[], object]:
    return lambda: any(shutil.which(name) for name in names)


def postgres_server() -> object:
    # Debian keeps the server's programs off the PATH.
    return shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))


PANGO = [
    Need(library("pango-1.0"), "libpango-1.0-0", "pango", "pango"),
    Need(library("pangoft2-1.0"), "libpangoft2-1.0-0", "pango", "pango"),
    Need(library("harfbuzz-subset"), "libharfbuzz-subset0", "harfbuzz", "harfbuzz"),
]
POPPLER = Need(program("pdftotext"), "poppler-utils", "poppler-utils", "poppler")
CHROMIUM = Need(program("chromium", "chromium-browser"), "chromium", "chromium", "chromium")
POSTGRES = Need(postgres_server, "postgresql", "postgresql-server", "postgresql")
FIREFOX = Need(program("firefox-esr", "firefox"), "firefox-esr", "firefox", "firefox")
# WebKitGTK is made for Linux alone.
WEBKIT = [
    Need(program("WebKitWebDriver"), "webkit2gtk-driver", "webkitgtk6.0", ""),
    Need(program("Xvfb"), "xvfb", "xorg-x11-server-Xvfb", ""),
]
CADDY = Need(program("caddy"), "caddy", "caddy", "caddy")
CERTUTIL = Need(program("certutil"), "libnss3-tools", "nss-tools", "nss")
NEEDS = {
    "run": PANGO,
    "test": [*PANGO, POPPLER, CHROMIUM, FIREFOX, *(WEBKIT if sys.platform == "linux" else [])],
    "https": [CHROMIUM, CADDY, CERTUTIL],
    "postgres": [*PANGO, POPPLER, POSTGRES],
}


def install_line(missing: list[Need]) -> str | None:
    sudo = "" if os.geteuid() == 0 else "sudo "
    if shutil.which("apt-get"):
        install = f"{sudo}apt-get update && {sudo}apt-get install -y --no-install-recommends"
        names = [need.apt for need in missing]
    elif shutil.which("dnf"):
        install, names = f"{sudo}dnf install -y", [need.dnf for need in missing]
    elif shutil.which("brew"):
        install, names = "brew install", [need.brew for need in missing]
    else:
        return None
    return " ".join([install, *dict.fromkeys(names)])


def agreed() -> bool:
    if os.geteuid() == 0:
        return True
    try:
        return sys.stdin.isatty() and input("Run it now? [Y/n] ").lower() in {"", "y", "yes"}
    except EOFError:
        return False


def provide(needs: list[Need]) -> bool:
    missing = [need for need in needs if not need.found()]
    if not missing:
        return True
    line = install_line(missing)
    if line is None:
        print("Install what Debian calls", ", ".join(need.apt for need in missing))
        return False
    print(f"Some system packages are missing. This installs them:\n\n    {line}\n", flush=True)
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return agreed() and subprocess.call(line, shell=True, env=quiet) == 0


if __name__ == "__main__":
    purpose = sys.argv[1]
    if not provide(NEEDS[purpose]):
        if purpose != "run":
            sys.exit("The tests cannot run without them.")
        print("The site starts without them, but makes no PDFs until they are there.")
