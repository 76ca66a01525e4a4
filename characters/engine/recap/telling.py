"""This module puts a recap's sentences under their headings, for a GM or for a player."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.engine.recap import histories, table
from characters.engine.recap.happenings import Happenings, Sentence

_MOST_SENTENCES = 30
_SUBJECTS = {
    "Fights": table.fights,
    "Wounds and deaths": table.wounds,
    "Downtime": table.downtime,
    "Clocks": table.clocks,
    "Loot and gifts": histories.loot,
    "Purchases": histories.purchases,
    "XP and learning": histories.experience,
}


class RecapSection(NamedTuple):
    """A section is what a recap tells under one heading."""

    heading: str
    sentences: tuple[Sentence, ...]


Recap = tuple[RecapSection, ...]


def recap(during: Happenings, afterwards: Happenings, *, with_secrets: bool) -> Recap:
    """`afterwards` is what was done between the session's end and the start of the next."""
    told = {heading: list(tell(during)) for heading, tell in _SUBJECTS.items()}
    told["Afterwards"] = [sentence for tell in _SUBJECTS.values() for sentence in tell(afterwards)]
    sections = (
        RecapSection(heading, _cut_short(s for s in sentences if with_secrets or not s.secret))
        for heading, sentences in told.items()
    )
    return tuple(section for section in sections if section.sentences)


def _cut_short(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    told = tuple(sentences)
    if len(told) <= _MOST_SENTENCES:
        return told
    return (*told[: _MOST_SENTENCES - 1], Sentence(f"And {len(told) - _MOST_SENTENCES + 1} more."))
