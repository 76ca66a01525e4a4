"""These values hold what a player chooses and writes in the seven steps of creation."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from rules.book import Heritage, Memento
from rules.names import slug_of
from rules.values import Strict

CHOSEN_SKILLS = 3
UNNAMED = "Unnamed character"
SLUG_LENGTH = 100
NAME_LENGTH = 120
STORY_LENGTH = 20_000
NOTE_LENGTH = 500

Slug = Annotated[str, MaxLen(SLUG_LENGTH)]
Name = Annotated[str, MaxLen(NAME_LENGTH)]


@dataclass(frozen=True, kw_only=True)
class Choices(Strict):
    """These are the creation choices that the rules judge. A draft may leave any of them empty."""

    lineage: Slug = ""
    heritage: Slug = ""
    talent: Slug = ""
    talent_choice: Name = ""
    skills: Annotated[tuple[Slug, ...], MaxLen(40)] = ()
    style: Slug = ""
    memento: Name = ""


@dataclass(frozen=True, kw_only=True)
class Persona:
    """A persona is a character's name, player and story.

    No rule judges it, so it stays editable.
    """

    name: str = ""
    player: str = ""
    story: str = ""
    # It shows only while they are dead.
    epitaph: str = ""


def find_memento(heritage: Heritage | None, text: str) -> Memento | None:
    """Return the heritage's memento that the text names, or else one of the player's own."""
    if not text:
        return None
    wanted = _without_article(text)
    for memento in heritage.mementos if heritage else ():
        names = (memento.name, *memento.aliases, memento.item or memento.name)
        if wanted in map(_without_article, names):
            return memento
    return Memento(name=text)


def _without_article(name: str) -> str:
    slug = slug_of(name)
    article, _, rest = slug.partition("-")
    return rest if article in ("a", "an", "the") and rest else slug or name
