"""These operations prepare an encounter, start it, and put its loot in the stash."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH
from characters.engine.encounters import starting
from characters.engine.encounters.groups import MOST_ENEMIES, MOST_GROUPS, Group
from characters.engine.stash.loot import read_loot
from characters.engine.table.calls import GmAction, Table
from characters.models import Encounter, LogLine, Party
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.editing import merge_texts
from characters.operations.parties.locking import running, running_in_secret
from characters.operations.parties.stash import drop_loot, refuse_repeated_transfer
from characters.operations.table import award_for_fight, run_gm_action
from characters.queries.encounters import (
    GROUPS,
    encounters_in_play,
    encounters_of,
    find_groups,
    groups_of,
    possible_enemies,
    with_loot_waiting,
)
from characters.queries.stash import StashLine
from characters.queries.table import scene_of
from rules.packs import pack_revision_of
from rules.renaming import Renames

_MOST_ENCOUNTERS = 200
_TEXTS = ("name", "notes", "loot")


def prepare(party: Party, intent: Intent, name: str, **columns: Any) -> Encounter:
    """Make an encounter. If this request has made one already, return that."""
    with running_in_secret(party, intent):
        if made := party.encounters.filter(pk=intent.new_id).first():
            return made
        _refuse_past_limit(party)
        return party.encounters.create(pk=intent.new_id, name=name, **columns)


def copy(party: Party, intent: Intent, encounter_id: str) -> Encounter:
    """The copy has not been played, and its loot has yet to drop."""
    source, ending = _find(party, encounter_id), " (copy)"
    kept = ("shows_name", "groups", "absent", "notes", "xp", "loot")
    name = source.name[: NAME_LENGTH - len(ending)] + ending
    return prepare(party, intent, name, **{column: getattr(source, column) for column in kept})


def edit(
    party: Party,
    intent: Intent,
    encounter_id: str,
    seen: dict[str, str],
    typed: dict[str, str],
    changes: Mapping[str, object],
) -> None:
    """Merge the `_TEXTS` with another GM's, and set the other columns that were changed."""
    with _changing(party, intent, encounter_id) as encounter:
        merged = merge_texts({key: getattr(encounter, key) for key in _TEXTS}, seen, typed)
        for column, value in {**merged, **changes}.items():
            setattr(encounter, column, value)


def set_deleted(party: Party, intent: Intent, encounter_id: str, *, deleted: bool) -> None:
    with running_in_secret(party, intent):
        encounter = party.encounters.filter(pk=encounter_id)
        if not deleted and encounter.exclude(deleted_at=None).exists():
            _refuse_past_limit(party)
        encounter.update(deleted_at=timezone.now() if deleted else None)


def set_present(
    party: Party, intent: Intent, encounter_id: str, changes: Mapping[str, bool]
) -> None:
    """Say for some characters, by id, whether they are there."""
    with _changing(party, intent, encounter_id) as encounter:
        named = {*encounter.absent, *changes}
        encounter.absent = sorted(who for who in named if not changes.get(who))


def add_group(party: Party, intent: Intent, encounter_id: str, group: Group) -> None:
    """Add enemies. Where there is a group of their kind and secrecy, they join it."""
    with _changing(party, intent, encounter_id) as encounter:
        [found], groups = find_groups(party, [group]), groups_of(encounter)
        is_offered = possible_enemies(party, [intent.user.pk]).filter(pk=group.character)
        if not found.creature or (group.character and not is_offered.exists()):
            raise Refusal("That enemy is no longer on offer.")
        kind = group.creature, group.character, group.secret
        if same := next((g for g in groups if (g.creature, g.character, g.secret) == kind), None):
            groups[groups.index(same)] = replace(same, count=same.count + group.count)
        else:
            groups.append(found.as_seen)
        _set_groups(encounter, groups)


def change_group(
    party: Party,
    intent: Intent,
    encounter_id: str,
    group_id: str,
    *,
    step: int = 0,
    count: int | None = None,
    secret: bool | None = None,
) -> None:
    """Move its count by a step, or set it. A count of 0 removes the group, and no step does."""
    with _changing(party, intent, encounter_id) as encounter:
        groups = groups_of(encounter)
        if not (group := next((each for each in groups if each.id == group_id), None)):
            raise Refusal("That group has been removed.")
        groups[groups.index(group)] = replace(
            find_groups(party, [group])[0].as_seen,
            count=max(group.count + step, 1) if count is None else count,
            secret=group.secret if secret is None else secret,
        )
        _set_groups(encounter, [each for each in groups if each.count])


@transaction.atomic
def start(party: Party, intent: Intent, encounter_id: str) -> LogLine:
    """Put its groups on the table and begin the fight, as one line of the log."""

    def decide(table: Table) -> GmAction:
        encounter = _find(party, encounter_id)
        if encounter in encounters_in_play(party, table.scene).running:
            raise Refusal(f"{encounter} is in this fight already.")
        groups = find_groups(party, groups_of(encounter))
        return starting.start(table, groups, encounter.public_name, encounter.absent)

    line = run_gm_action(party, intent, decide)
    line.encounters.add(_find(party, encounter_id))
    return line


def award_their_xp(party: Party, intent: Intent) -> LogLine:
    """Give the XP of the encounters of the fight whose XP is on offer."""
    with running(party, intent):
        if party.log.filter(key=intent.key).exists():
            raise AlreadyDone
        if not (xp := encounters_in_play(party, scene_of(party.pk)).xp):
            raise Refusal("That XP is no longer on offer. See Awards.")
        return award_for_fight(party, intent, xp)


def drop_its_loot(party: Party, intent: Intent, encounter_id: str) -> StashLine:
    """Its loot is dropped once, unless that is undone."""
    with running(party, intent):
        refuse_repeated_transfer(party, intent)
        if not (encounter := with_loot_waiting(party).filter(pk=encounter_id).first()):
            raise Refusal("That loot is in the stash already, or has been taken off the encounter.")
        loot = read_loot(pack_revision_of(party.pk).rulebook(), encounter.loot)
        encounter.loot_key = intent.key
        encounter.save(update_fields=["loot_key"])
        return drop_loot(party, intent, loot, encounter.public_name)


def rename_creatures(party: Party, renames: Renames) -> None:
    """Call this in a locked party, as entries of its pack take other slugs."""
    for encounter in party.encounters.all() if renames else ():
        groups = [
            replace(group, creature=renames.get(f"creature:{group.creature}", group.creature))
            for group in groups_of(encounter)
        ]
        encounter.groups = GROUPS.dump_python(groups, mode="json")
        encounter.save(update_fields=["groups"])


@contextmanager
def _changing(party: Party, intent: Intent, encounter_id: str) -> Iterator[Encounter]:
    with running_in_secret(party, intent):
        encounter = _find(party, encounter_id)
        if encounter.last_key == intent.key:
            raise AlreadyDone
        yield encounter
        encounter.last_key = intent.key
        encounter.save()


def _find(party: Party, encounter_id: str) -> Encounter:
    if not (found := encounters_of(party).filter(pk=encounter_id, deleted_at=None).first()):
        raise Refusal("That encounter has been deleted. Bring it back first.")
    return found


def _set_groups(encounter: Encounter, groups: list[Group]) -> None:
    if len(groups) > MOST_GROUPS or sum(group.count for group in groups) > MOST_ENEMIES:
        raise Refusal(f"An encounter has room for {MOST_ENEMIES} enemies in {MOST_GROUPS} groups.")
    encounter.groups = GROUPS.dump_python(groups, mode="json")


def _refuse_past_limit(party: Party) -> None:
    if party.encounters.filter(deleted_at=None).count() >= _MOST_ENCOUNTERS:
        raise Refusal(f"A party has room for {_MOST_ENCOUNTERS} encounters. Delete some first.")
