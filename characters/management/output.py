"""This module writes a command's answer to the console."""

from django.core.management.base import OutputWrapper


def say(console: OutputWrapper, text: str) -> None:
    """Print the text, even on a console that cannot encode all of it."""
    encoding = console.encoding or "utf-8"
    console.write(text.encode(encoding, "replace").decode(encoding))
