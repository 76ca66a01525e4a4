"""Run the real `eda` command, and real servers on loopback, each with data of its own."""

import os
import re
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPMessage
from pathlib import Path
from tempfile import NamedTemporaryFile

EDA = Path(sys.executable).with_name("eda")
ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, ROOT / "manage.py")


def at_home_in(folder):
    """Return an environment in which a program keeps its files in this folder, not the user's."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(folder)}


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class _EveryStatus(urllib.request.HTTPErrorProcessor):
    """Hands back errors and redirects as they are, so that none is followed off this machine."""

    def http_response(self, request, response):
        return response


class Server:
    def __init__(self, process, log):
        self.process, self.log, self.url = process, log, None
        self.opener = urllib.request.build_opener(
            _EveryStatus, urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor
        )

    @property
    def output(self):
        return self.log.read_text()

    def wait_until_ready(self):
        deadline = time.monotonic() + 120
        while "Ctrl-C stops it" not in self.output:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.output)[0]

    def fetch(self, path, data=None, headers=None):
        """GET a path, or POST bytes to it. Cookies are kept between calls."""
        request = urllib.request.Request(self.url + path, data, headers or {})
        with self.opener.open(request, timeout=60) as response:
            return Reply(response.status, response.headers, response.read())

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)


@dataclass
class Host:
    """One installation: a working folder, the data in it, and its EDA_* settings."""

    folder: Path
    settings: dict = field(default_factory=dict)
    command: tuple = (EDA,)
    # Seconds that a command may take.
    patience: float = 120

    @property
    def data(self):
        return self.folder / "data"

    def process_options(self):
        self.folder.mkdir(exist_ok=True)
        ours = ("EDA_", "DJANGO_", "PYTHONPATH")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        env = {**inherited, "EDA_DATA_DIR": str(self.data), **self.settings}
        return {"cwd": self.folder, "env": env, "stdin": subprocess.DEVNULL}

    def _run(self, *command):
        options = self.process_options()
        return subprocess.run(
            command, capture_output=True, text=True, timeout=self.patience, **options
        )

    def run(self, *arguments):
        return self._run(*self.command, *arguments)

    def manage(self, *arguments):
        return self._run(*MANAGE, *arguments)

    @contextmanager
    def serve(self, *arguments, wait=True):
        options = self.process_options()
        command = [*self.command, "serve", "--no-browser", "--port", "0", *arguments]
        with (
            NamedTemporaryFile(dir=self.folder, suffix=".log") as log,
            subprocess.Popen(command, stdout=log, stderr=log, **options) as process,
        ):
            server = Server(process, Path(log.name))
            try:
                if wait:
                    server.wait_until_ready()
                yield server
                server.stop()
            finally:
                process.kill()
