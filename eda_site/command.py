"""This module runs the management commands for `eda` and for manage.py."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    BaseCommand,
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)

SETTINGS = "eda_site.settings"
OUR_PACKAGES = {"eda_site", "characters", "rules"}
DJANGO_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--skip-checks",
    "--traceback",
    "--verbosity",
    "--version",
}


def main() -> None:
    """The `eda` command, for players and hosts: our commands alone."""
    # Whoever works on another Django project may have this set to theirs.
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    name, *arguments = sys.argv[1:] or ["--help"]
    if name == "--version":
        print("eda", version("eda-character-builder"))
        return
    with _plain_errors():
        django.setup()
        if name == "help" and arguments:
            _run(arguments[0], ["--help"])
        elif name in {"help", "--help", "-h"}:
            print(_overview())
        else:
            _run(name, arguments)


def manage() -> None:
    """manage.py, for developers: Django's commands as well."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    with _plain_errors():
        execute_from_command_line(sys.argv)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (CommandError, ImproperlyConfigured) as error:
        print(error, file=sys.stderr)
        sys.exit(error.returncode if isinstance(error, CommandError) else 2)
    except KeyboardInterrupt:
        sys.exit(130)


def _our_commands() -> list[str]:
    return sorted(
        name.replace("_", "-")
        for name, app in get_commands().items()
        if app.partition(".")[0] in OUR_PACKAGES
    )


def _load(name: str) -> BaseCommand:
    module = name.replace("-", "_")
    return load_command_class(get_commands()[module], module)


def _overview() -> str:
    names = _our_commands()
    width = max(map(len, names))
    lines = "\n".join(f"  {name:{width}}  {_load(name).help.splitlines()[0]}" for name in names)
    return f"usage: eda COMMAND [options]\n\n{lines}\n\n`eda COMMAND --help` tells more."


def _run(name: str, arguments: list[str]) -> None:
    # Django's `check` is let through so that a host without a checkout has `check --deploy`.
    if name.replace("_", "-") not in {*_our_commands(), "check"}:
        nearest = get_close_matches(name, _our_commands(), n=1)
        hint = f"Did you mean `eda {nearest[0]}`?" if nearest else "`eda --help` lists them."
        raise CommandError(f"eda has no command {name!r}. {hint}", returncode=2)
    command = _load(name)
    command.suppressed_base_arguments = DJANGO_OPTIONS
    # With --traceback Django hands a CommandError on, and does not print it under its class name.
    command.run_from_argv(["eda", name, "--traceback", *arguments])
