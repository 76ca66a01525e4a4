"""A party at a glance: what its screen is made from, whoever is looking."""

from dataclasses import dataclass
from typing import NamedTuple

from characters.engine.party import SkillRow, skill_grid
from characters.engine.table.scene import Fight
from characters.engine.vitals import Vitals
from characters.models import Character, Party
from characters.queries.keepsakes import portrait_revisions
from characters.queries.parties import drafts_of, player_names, roster
from characters.queries.reviews import sent_back
from characters.queries.table import scene_of
from rules.book import Heritage


class Glance(NamedTuple):
    """One character's card."""

    pk: str
    name: str
    owner_id: int
    player: str
    heritage: Heritage | None
    shares_journal: bool
    ailments: tuple[str, ...]
    vitals: Vitals
    defense: str
    perception: str
    xp: int
    # The rest is only for those who may open the whole sheet.
    portrait: str | None
    is_sent_back: bool
    has_faults: bool


@dataclass(frozen=True)
class Gathering:
    glances: list[Glance]
    # Each with its player's name.
    drafts: list[tuple[Character, str]]
    fight: Fight | None
    grid: dict[str, tuple[SkillRow, ...]]


def gathering_of(party: Party) -> Gathering:
    sheets = {character: record.sheet for character, record in roster(party).items()}
    players, portraits, returned = player_names(party), portrait_revisions(sheets), sent_back(party)
    return Gathering(
        glances=[
            Glance(
                pk=character.pk,
                name=str(character),
                owner_id=character.owner_id,
                player=players.get(character.owner_id, ""),
                heritage=sheet.heritage,
                shares_journal=character.journal_shared,
                ailments=tuple(ailment.name for ailment in sheet.ailments),
                vitals=sheet.vitals,
                defense=str(sheet.defense.total),
                perception=str(sheet.skills["perception"].score),
                xp=sheet.xp,
                portrait=portraits.get(character.pk),
                is_sent_back=character.pk in returned,
                has_faults=bool(sheet.faults),
            )
            for character, sheet in sheets.items()
        ],
        drafts=[(draft, players.get(draft.owner_id, "")) for draft in drafts_of(party)],
        fight=scene_of(party.pk).fight,
        grid=skill_grid(list(sheets.values())),
    )
