"""Make .venv match the lock file, passing any arguments on to `uv sync`.

This needs the standard library alone: Debian's Python comes without pip and venv.
"""

import hashlib
import io
import platform
import shutil
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OWN_UV = ROOT / ".tools" / "uv"
INSTALL_IT = "Install uv (https://docs.astral.sh/uv/), then try again."


def find_uv() -> str:
    for candidate in (str(OWN_UV), "uv"):
        path = shutil.which(candidate)
        # A pyenv shim is on the PATH even where it cannot run.
        if path and subprocess.run([path, "--version"], capture_output=True).returncode == 0:
            return path
    fetch_uv()
    return str(OWN_UV)


def locked_wheel() -> dict[str, str]:
    """The lock file's entry for the build of uv that runs on this machine."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    wheels: list[dict[str, str]] = next(p["wheels"] for p in packages if p["name"] == "uv")
    glibc = platform.libc_ver()[0] == "glibc"
    system = {"Darwin": "macosx", "Linux": "manylinux" if glibc else "musllinux"}
    wanted = system.get(platform.system())
    for wheel in wheels:
        url = wheel["url"]
        if wanted and wanted in url and url.endswith(f"_{platform.machine()}.whl"):
            return wheel
    sys.exit(f"The lock file has no uv for this machine. {INSTALL_IT}")


def fetch_uv() -> None:
    wheel = locked_wheel()
    print("Fetching uv into .tools/", flush=True)
    try:
        with urllib.request.urlopen(wheel["url"], timeout=120) as response:
            content = response.read()
    except OSError as error:
        sys.exit(f"uv could not be fetched: {error}. {INSTALL_IT}")
    if wheel["hash"] != f"sha256:{hashlib.sha256(content).hexdigest()}":
        sys.exit(f"The uv that arrived does not match the lock file. {INSTALL_IT}")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        program = next(name for name in archive.namelist() if name.endswith("/scripts/uv"))
        OWN_UV.parent.mkdir(exist_ok=True)
        OWN_UV.write_bytes(archive.read(program))
    # Last, so that a file cut short is never taken for the program.
    OWN_UV.chmod(0o755)


if __name__ == "__main__":
    # Left to search for a Python, uv stops at the first pyenv shim that is not active.
    existing = ROOT / ".venv" / "bin" / "python"
    python = str(existing) if existing.exists() else sys.executable
    sys.exit(subprocess.call([find_uv(), "sync", "--python", python, *sys.argv[1:]], cwd=ROOT))
