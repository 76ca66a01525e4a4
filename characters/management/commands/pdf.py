"""`eda pdf` prints the sheet of a character file."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args
from zoneinfo import ZoneInfo

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from characters.engine.words import counted
from characters.files.terminal import printable
from characters.games import GAMES
from characters.management.arguments import character_argument
from characters.printing.eda.options import EdaOptions
from characters.printing.jobs import Job, Printed, PrintError
from characters.printing.options import Paper
from characters.printing.press import PdfQueue
from characters.printing.tray import PdfStore
from eda_site.time_zones import time_zone_named

FLAGS = {
    "--fillable": "with fields to type in",
    "--ink-saving": "black only, with no shading",
    "--cards": "add cards for talents, spells and rituals",
    "--reminder": "add a page of rules",
    "--history": "add the XP history",
    "--dark-texts": "print the texts of rituals and curios, of which some are gruesome",
    "--journal": "keep the journal in the attached character file",
}


class Command(BaseCommand):
    """This command writes one character's PDF, with a worker and a cache of its own."""

    help = "Print a character's sheet.\nThe PDF carries the character file, so it is a backup too."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a character file, or its PDF")
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
        parser.add_argument("--paper", type=str.lower, choices=get_args(Paper), default="a4")
        parser.add_argument(
            "--time-zone",
            type=_time_zone,
            metavar="ZONE",
            help="for the dates of the XP history, such as Europe/Oslo (default: UTC)",
        )
        for flag, meaning in FLAGS.items():
            parser.add_argument(flag, action="store_true", help=meaning)

    def handle(self, *, file: str, output: Path, **given: Any) -> None:
        bundle = character_argument(file)
        chosen = given.keys() & {field.name for field in fields(EdaOptions)}
        options = EdaOptions(**{name: given[name] for name in chosen})
        if output.exists() and output.samefile(file):
            raise CommandError("That would write over the file being read. Choose another name.")
        for notice in (*bundle.notices, *(problem.message for problem in bundle.problems)):
            self.stderr.write(printable(f"{file}: {notice}"))
        with timezone.override(given["time_zone"]):
            pdf = _print(GAMES[bundle.game].pages(bundle, options).job)
        try:
            output.write_bytes(pdf.content)
        except OSError as error:
            raise CommandError(printable(f"{output}: {error.strerror}.")) from error
        self.stdout.write(printable(f"Wrote {output}: {counted(pdf.pages, 'page')}."))


def _time_zone(name: str) -> ZoneInfo:
    if zone := time_zone_named(name):
        return zone
    raise ArgumentTypeError("That is no time zone. Write it like Europe/Oslo.")


def _print(job: Job) -> Printed:
    # At a terminal nobody else is waiting, so a very long document may take its time.
    with (
        TemporaryDirectory() as folder,
        closing(PdfQueue(PdfStore(Path(folder)), seconds=3600)) as queue,
    ):
        try:
            return queue.print(job)
        except PrintError as error:
            raise CommandError(str(error)) from error
