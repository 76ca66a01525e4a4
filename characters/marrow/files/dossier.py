"""This module bundles a Marrow character for a file, a copy or a PDF."""

from dataclasses import dataclass, replace
from typing import Self

from characters.files.dossier import BaseBundle
from characters.marrow.engine.sheet import Sheet
from characters.marrow.queries import sheet_of
from characters.models import Character
from characters.queries.keepsakes import portrait_and_crop


@dataclass(frozen=True)
class CharacterBundle(BaseBundle):
    """A Marrow character's bundle is its Sheet, with its portrait and status."""

    game = "marrow"

    sheet: Sheet

    @property
    def given_name(self) -> str:
        return self.sheet.name

    def renamed(self, name: str) -> Self:
        return replace(self, sheet=replace(self.sheet, name=name))


def bundle_of(character: Character) -> CharacterBundle:
    portrait, crop = portrait_and_crop(character)
    return CharacterBundle(
        sheet_of(character),
        portrait=portrait,
        portrait_crop=crop,
        is_draft=character.is_draft,
        retired=character.retired_at is not None,
    )


# These names were released, and programs may use them.
Dossier = CharacterBundle
dossier_of = bundle_of
