import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.servers import ROOT, Host


def uv(*arguments):
    done = subprocess.run([find_uv_bin(), *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A Host whose `eda` is the built wheel's, installed outside the checkout."""
    folder = tmp_path_factory.mktemp("installed")
    python, pins = folder / "venv/bin/python", folder / "pins.txt"
    # By way of the source archive, which so is tested too.
    uv("build", "--python", sys.executable, "--out-dir", folder)
    uv("venv", "--python", sys.executable, folder / "venv")
    # The lock file picks the versions; the wheel alone says which libraries it needs.
    uv("export", "--python", python, "--frozen", "--no-emit-project", "--no-hashes", "-o", pins)
    uv("pip", "install", "--python", python, "--constraint", pins, *folder.glob("*.whl"))
    return Host(folder, command=(python.with_name("eda"),))


@pytest.fixture(scope="session")
def installed_server(installed):
    with installed.serve() as server:
        yield server
