"""These functions lay out text for a terminal, and strip its control characters."""

import re
import textwrap

WIDTH = 88


def tabulated(name: str, subtitle: str, rows: dict[str, list[str]]) -> str:
    """Lay out a heading, and then each label with its paragraphs beside it."""
    lines = [name, subtitle, ""]
    for label, paragraphs in rows.items():
        wrapped = (part for text in paragraphs for part in textwrap.wrap(text, WIDTH - 12))
        lines += (f"{'' if number else label:12}{part}" for number, part in enumerate(wrapped))
    return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """Replace line breaks and other control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", " ", text)
