"""This module bundles an Eda character for a file, a copy or a PDF."""

from dataclasses import dataclass, replace
from typing import Self

from characters.engine.faults import Fault
from characters.engine.record import Record
from characters.engine.telling import tell
from characters.files.dossier import BaseBundle
from characters.models import Character
from characters.queries.keepsakes import journal_of, portrait_and_crop
from characters.queries.records import record_of


@dataclass(frozen=True)
class CharacterBundle(BaseBundle):
    """An Eda character's bundle is its Record, with its journal, portrait and status."""

    game = "eda"

    record: Record

    @property
    def given_name(self) -> str:
        return self.record.persona.name

    def renamed(self, name: str) -> Self:
        persona = replace(self.record.persona, name=name)
        return replace(self, record=replace(self.record, persona=persona))

    def place_of(self, problem: Fault) -> str:
        """Say where in the file a problem is, as in "history[7], Learned Durable"."""
        if problem.entry is None:
            return problem.key
        build = self.record.build
        return f"history[{problem.entry}], {tell(build, build.entries[problem.entry])}"


def bundle_of(character: Character, *, journal: bool = True) -> CharacterBundle:
    portrait, crop = portrait_and_crop(character)
    return CharacterBundle(
        record_of(character),
        journal=journal_of(character) if journal else (),
        portrait=portrait,
        portrait_crop=crop,
        is_draft=character.is_draft,
        retired=character.retired_at is not None,
    )


# These names were released, and programs may use them.
Dossier = CharacterBundle
dossier_of = bundle_of
