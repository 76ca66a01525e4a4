"""This module is the `eda serve` command."""

import gc
import json
import os
import shutil
import sys
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from characters.printing.binding import warm_up_job
from characters.printing.press import pdf_queue
from characters.push.application import PushApplication
from eda_site.hosting import server
from eda_site.hosting.addresses import admit_lan, lan_addresses
from eda_site.hosting.daily import daily_backups
from eda_site.hosting.gateway import Application, Gateway
from eda_site.hosting.startup import build_application
from eda_site.hosting.terminal import add_port_argument, write_qr_code

_MOST_WORKERS = 64
# This tells the workers the addresses that were announced.
_LAN_VARIABLE = "EDA_WORKER_LAN"


class Command(BaseCommand):
    """This command sets the site up, announces it, and serves it while making daily backups."""

    help = "Set up what is missing and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_port_argument(parser, "8000 by default; 0 for any")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--lan", action="store_true", help="let the table's phones in")
        parser.add_argument(
            "--workers", type=_worker_count, default=1, metavar="N", help="processes, 1 by default"
        )

    def handle(
        self, *, port: int, no_browser: bool, lan: bool, workers: int, **options: Any
    ) -> None:
        with server.listen(port, lan=lan) as listener:
            port = listener.getsockname()[1]
            addresses = lan_addresses() if lan else []
            os.environ[_LAN_VARIABLE] = json.dumps([addresses, port]) if lan else ""
            if lan:
                admit_lan(addresses, port)
            application = _build_with_push()

            def ready() -> None:
                self.announce(port, addresses if lan else None)
                if workers == 1:
                    _warm_pdf_worker_soon()
                if not no_browser:
                    _open_browser(settings.SITE_URL or f"http://127.0.0.1:{port}")

            with daily_backups():
                server.serve(application, listener, ready, workers)
        self.stdout.write("Stopped.")

    def announce(self, port: int, lan: list[str] | None) -> None:
        self.stdout.write(f"Eda Character Builder is at http://127.0.0.1:{port}/")
        if settings.SITE_URL:
            self.stdout.write(f"Players open {settings.SITE_URL}/")
        if lan is not None:
            self.invite_phones(port, lan)
            # `make run` leaves eda off the PATH.
            eda = "eda" if shutil.which("eda") else sys.argv[0]
            self.stdout.write(f"If a phone has forgotten its player, run `{eda} link --host`.")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}\nCtrl-C stops it.")
        self.stdout.flush()

    def invite_phones(self, port: int, addresses: list[str]) -> None:
        origin = settings.SITE_URL or settings.LAN_URL
        if not origin:
            self.stdout.write("This computer is on no network. Join the Wi-Fi and start again.")
            return
        self.stdout.write(f"Phones on this network open {origin}/")
        write_qr_code(self.stdout, f"{origin}/")
        for address in addresses[1:]:
            self.stdout.write(f"If that fails, try http://{address}:{port}/")


def start_worker() -> Application:
    """Set up one of several worker processes as its parent set up itself."""
    if lan := os.environ.get(_LAN_VARIABLE):
        admit_lan(*json.loads(lan))
    application = _build_with_push()
    _warm_pdf_worker_soon()
    return application


def _build_with_push() -> Application:
    # By default, Python stops every few seconds to search all the cached characters for cycles.
    gc.set_threshold(10_000)
    return PushApplication(Gateway(build_application()))


def _worker_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST_WORKERS):
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {_MOST_WORKERS}")
    return int(text)


def _warm_pdf_worker_soon() -> None:
    """This makes the first PDF as quick as any, and tells a host without Pango at once."""
    # The first page comes first.
    timer = threading.Timer(5, pdf_queue.warm, [warm_up_job()])
    timer.daemon = True
    timer.start()


def _open_browser(origin: str) -> None:
    # Without a desktop, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[f"{origin}/"], daemon=True).start()
