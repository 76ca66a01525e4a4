"""These queries read a party's encounters, who can be in one, and which are in a fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from pydantic import TypeAdapter

from characters.engine.encounters.groups import FoundGroup, Group, find
from characters.engine.table.scene import Scene
from characters.models import Character, Encounter, LogLine, Party, StashTransfer
from characters.queries.records import records_of
from rules.packs import pack_revision_of

GROUPS = TypeAdapter(list[Group])
# So many starts, and ends of fights, are read to tell which encounters the latest fights had.
_RECENT = 40


def encounters_of(party: Party) -> QuerySet[Encounter]:
    """Return them all, the newest first, each with `is_played` and `is_looted`."""
    started = LogLine.objects.filter(encounters=OuterRef("pk"), undone_at=None)
    dropped = StashTransfer.objects.filter(party=party, key=OuterRef("loot_key"), undone_at=None)
    rows = party.encounters.annotate(is_played=Exists(started), is_looted=Exists(dropped))
    return rows.order_by("-created_at", "pk")


def with_loot_waiting(party: Party) -> QuerySet[Encounter]:
    return encounters_of(party).filter(Q(is_looted=False), deleted_at=None).exclude(loot="")


def groups_of(encounter: Encounter) -> list[Group]:
    return GROUPS.validate_python(encounter.groups)


def possible_enemies(party: Party, owners: Sequence[int]) -> QuerySet[Character]:
    """Return the finished Eda characters who are the party's, or belong to these users."""
    finished = Character.objects.filter(eda__isnull=False, binned_at=None).exclude(finished_at=None)
    return finished.filter(Q(party=party) | Q(owner__in=owners)).select_related("eda")


def find_groups(party: Party, groups: Sequence[Group]) -> list[FoundGroup]:
    """A character counts for as long as they are in the party, or belong to one of its GMs."""
    book, records = pack_revision_of(party.pk).gm_rulebook(), {}
    if ids := [group.character for group in groups if group.character]:
        gms = list(party.members.filter(is_gm=True).values_list("user", flat=True))
        records = dict(records_of(possible_enemies(party, gms).filter(pk__in=ids)))
    return [find(group, book, records) for group in groups]


@dataclass(frozen=True)
class EncountersInPlay:
    """These are the encounters of the fight that is under way, and of those that have ended."""

    running: Sequence[Encounter] = ()
    # Those of the fight whose XP is on offer, and those of the last whose loot has yet to drop.
    ended: Sequence[Encounter] = ()
    with_loot: Sequence[Encounter] = ()

    @property
    def xp(self) -> int:
        return sum(encounter.xp for encounter in self.ended)


def encounters_in_play(party: Party, scene: Scene) -> EncountersInPlay:
    """An encounter belongs to the fight that was the first to end after it was started."""
    standing = encounters_of(party).filter(starts__isnull=False, starts__undone_at=None)
    starts = list(standing.annotate(line=F("starts")).order_by("-line")[:_RECENT])
    if not starts:
        return EncountersInPlay()
    lines = party.log.filter(kind="fight", undone_at=None, command__do="end").order_by("-pk")
    ends = list(lines.values_list("pk", flat=True)[:_RECENT])

    def end_after(line: int) -> int | None:
        return min((end for end in ends if end > line), default=None)

    def ended_by(end: int | None) -> list[Encounter]:
        return list(dict.fromkeys(e for e in reversed(starts) if end_after(e.line) == end))

    ended = ended_by(end_after(scene.ended.since)) if scene.ended else []
    if scene.fight:
        return EncountersInPlay(running=ended_by(None), ended=ended)
    last = [encounter.pk for encounter in ended_by(ends[0])] if ends else []
    return EncountersInPlay(
        ended=ended,
        with_loot=list(with_loot_waiting(party).filter(pk__in=last)),
    )
