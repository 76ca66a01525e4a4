"""This query reads all that a party's screen is made from, whoever is looking."""

from dataclasses import dataclass, field
from textwrap import wrap
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached

from characters.engine.party import (
    SkillRow,
    skill_grid,
    tell_apart,
    untrained_skills,
    who_is_trained,
)
from characters.engine.sheet import Sheet
from characters.engine.table.scene import Fight
from characters.engine.vitals import Vitals
from characters.models import Character, Party
from characters.queries.keepsakes import portrait_revisions
from characters.queries.parties import PartyCharacters
from characters.queries.reviews import last_verdicts
from characters.queries.successions import heirs_awaiting_xp
from characters.queries.table import scene_of
from rules.book import Heritage
from rules.packs import PackRevision, pack_revision_of


class CharacterSummary(NamedTuple):
    """A summary is one character's row on the party's screen."""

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
    is_npc: bool = False
    status: str = "standing"
    epitaph: str = ""
    # Those of the character and of their rules.
    revisions: tuple[str, PackRevision] | None = None

    @property
    def key(self) -> tuple[object, ...]:
        """Return a few values that change whenever anything else in the summary does."""
        return self.revisions, self.name, self.player, self.portrait, self.is_sent_back


@dataclass(frozen=True)
class PartyOverview:
    """An overview has a party's characters, its drafts, its fight and its skill grid."""

    characters: list[CharacterSummary]
    # Each with its player's name.
    drafts: list[tuple[Character, str]]
    fight: Fight | None
    grid: dict[str, tuple[SkillRow, ...]]
    # The heads of the grid's columns: names cut short, and still distinct.
    columns: tuple[str, ...] = ()
    trained: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    untrained: list[str] = field(default_factory=list)
    fallen: list[CharacterSummary] = field(default_factory=list)
    # These are for GMs alone.
    npcs: list[CharacterSummary] = field(default_factory=list)
    unreviewed: int = 0
    # The name of each heir whose XP is yet to be chosen, by the id of the dead.
    heirs_awaiting_xp: dict[str, str] = field(default_factory=dict)

    @property
    def glances(self) -> list[CharacterSummary]:
        return self.characters


def cached_overview(party: Party, *, with_grid: bool) -> PartyOverview:
    """Return the overview at the party's revisions."""
    revisions = party.revision, party.secret_revision
    return _overview_at(party, pack_revision_of(party.pk), revisions, with_grid=with_grid)


# A party's devices all ask at once, and the condition has them wait for the first.
@cached(LRUCache(200), condition=Condition())
def _overview_at(
    party: Party, rules: PackRevision, revisions: tuple[str, str], *, with_grid: bool
) -> PartyOverview:
    return overview_of(party, rules, with_grid=with_grid)


def overview_of(
    party: Party, rules: PackRevision | None = None, *, with_grid: bool = True
) -> PartyOverview:
    rules = rules or pack_revision_of(party.pk)
    present = PartyCharacters(party, rules)
    roll = {character: record.sheet for character, record in present.with_the_dead().items()}
    sheets = {character: sheet for character, sheet in roll.items() if not sheet.is_dead}
    npcs = {character: record.sheet for character, record in present.npcs().items()}
    players, verdicts = present.players, last_verdicts(party)
    portraits = portrait_revisions(sheets | npcs)
    by_age = sorted(sheets, key=lambda character: character.created_at)
    short = {c.pk: (_short(str(c)), _short(players.get(c.owner_id, ""))) for c in by_age}
    heads = tell_apart(short)
    columns = tuple(heads[character.pk] for character in sheets)

    def summary(character: Character, sheet: Sheet) -> CharacterSummary:
        return CharacterSummary(
            pk=character.pk,
            name=sheet.persona.name or str(character),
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
            is_sent_back=verdicts.get(character.pk) is False,
            has_faults=bool(sheet.faults),
            is_npc=sheet.is_npc,
            status=sheet.status,
            epitaph=sheet.persona.epitaph,
            revisions=(character.revision, rules),
        )

    living = {character.pk: summary(character, sheet) for character, sheet in sheets.items()}
    fallen = [summary(character, sheet) for character, sheet in roll.items() if sheet.is_dead]
    heirs = heirs_awaiting_xp(party) if fallen else {}
    return PartyOverview(
        characters=list(living.values()),
        fallen=fallen,
        heirs_awaiting_xp={
            dead.pk: living[heirs[dead.pk]].name for dead in fallen if heirs.get(dead.pk) in living
        },
        npcs=[summary(*pair) for pair in npcs.items()],
        unreviewed=sum(character.pk not in verdicts for character in sheets),
        drafts=[(draft, players.get(draft.owner_id, "")) for draft in present.drafts],
        fight=scene_of(party.pk).fight,
        grid=skill_grid(list(sheets.values())) if with_grid else {},
        columns=columns,
        trained=who_is_trained(list(sheets.values()), columns),
        untrained=untrained_skills(list(sheets.values())),
    )


def _short(name: str) -> str:
    """Cut a long name between its words, unless that leaves as little as a title."""
    first, *rest = wrap(name, 14) or [""]
    if not rest:
        return first
    return f"{first if len(first) >= 8 else name[:13].rstrip()}…"


Gathering = PartyOverview
Glance = CharacterSummary
gathering_of = overview_of
