"""This module holds the port option and the QR code of the commands that print an address."""

import io
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress

import segno
from django.core.management.base import OutputWrapper


def add_port_argument(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help=meaning)


def write_qr_code(output: OutputWrapper, url: str) -> None:
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    # A log file in a legacy encoding has no block characters.
    with suppress(UnicodeEncodeError):
        output.write(code.getvalue())


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)
