"""This module finds what bears on a roll or a hit: one's own notes, auras, and what others laid."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

from characters.engine.ailments import UNCONSCIOUS
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.situations import Situation, judge, unmet
from characters.engine.numbers import Remark
from characters.engine.sheet import LimitedUse
from characters.engine.state import counter
from characters.engine.words import signed
from rules.effects import Add, Effect, Note, Scale, Sway
from rules.values import Edge


@dataclass(frozen=True)
class OptionalModifier:
    """An optional modifier is all that one talent, item or ailment can add to a roll or a hit."""

    source: str
    on_roll: tuple[Note, ...]
    on_damage: tuple[Note, ...]
    # What it adds to the target.
    bonus: int
    limited: LimitedUse | None
    # What a command's `using`, `guards` or `without` calls it.
    key: str = ""
    # It applies by itself. Otherwise it is asked about or, with `barred`, known not to apply.
    is_forced: bool = False
    barred: str = ""
    # The counter by which it was laid on this combatant, if another's feature gives it.
    counter: str = ""

    @property
    def notes(self) -> tuple[Note, ...]:
        """Return each note once, so that one on both the roll and the damage is paid for once."""
        if not (self.on_roll and self.on_damage):
            return self.on_roll or self.on_damage
        return tuple(dict.fromkeys(self.on_roll + self.on_damage))

    @property
    def text(self) -> str:
        return "; ".join(dict.fromkeys(note.text for note in self.notes))

    @property
    def edges(self) -> list[Edge]:
        return [note.edge for note in self.on_roll if note.edge]

    @property
    def is_reminder(self) -> bool:
        """It changes no number, or cannot now, so there is nothing to choose."""
        return bool(self.barred) or all(note.is_reminder for note in self.notes)

    @property
    def is_spent(self) -> bool:
        return self.limited is not None and not self.limited.left


class _Found(NamedTuple):
    source: str
    key: str
    note: Note
    owner: Combatant
    counter: str = ""


def modifiers(
    situation: Situation,
    on_roll: Iterable[Remark] = (),
    on_damage: Iterable[Remark] = (),
    targets: Collection[str] = (),
    damage_targets: Collection[str] = (),
) -> list[OptionalModifier]:
    """Group the notes beside these numbers, and those of others on these targets, by feature."""
    who = situation.who
    lent = list(_from_others(situation))
    groups: dict[tuple[str, bool, str], tuple[_Found, list[Note], list[Note]]] = {}
    for is_damage, (remarks, wanted) in enumerate(
        ((on_roll, targets), (on_damage, damage_targets))
    ):
        own = [_own(r, who) for r in dict.fromkeys(remarks) if not r.always]
        theirs = [f for f in lent if any(target in wanted for target in f.note.targets)]
        for found in _each_once(own, theirs):
            if not (found.note.next_check and who.state[counter("spent", found.key)]):
                group = groups.setdefault(
                    (found.key, *_standing(found, situation)), (found, [], [])
                )
                (group[2] if is_damage else group[1]).append(found.note)
    return [
        OptionalModifier(
            found.source,
            tuple(rolled),
            tuple(dealt),
            sum(_bonus(who, note) for note in rolled),
            _limit(found, who),
            key,
            is_forced,
            barred,
            found.counter,
        )
        for (key, is_forced, barred), (found, rolled, dealt) in groups.items()
    ]


def chosen_of(
    offered: list[OptionalModifier],
    using: Collection[str],
    without: Collection[str] = (),
    included: str = "",
) -> list[OptionalModifier]:
    """Return those that apply by themselves, were chosen, or come with the `included` feature.

    One that is barred is returned only if nothing else of its feature can be meant.
    """
    possible = {modifier.key for modifier in offered if not modifier.barred}

    def is_chosen(modifier: OptionalModifier) -> bool:
        is_named = modifier.key in using or modifier.source in using
        if modifier.barred:
            return is_named and modifier.key not in (*possible, included)
        return (
            is_named or modifier.key == included or (modifier.is_forced and not modifier.is_spent)
        )

    return [each for each in offered if each.key not in without and is_chosen(each)]


def scaled_damage(notes: Iterable[Note], damage: int) -> int:
    """Return the damage after every halving and doubling, rounded down."""
    percents = [note.percent for note in notes]
    return damage * prod(percents) // int(100 ** len(percents))


def ignoring(chosen: Iterable[OptionalModifier], what: str) -> list[Note]:
    return [note for modifier in chosen for note in modifier.notes if note.ignores == what]


def _own(remark: Remark, who: Combatant) -> _Found:
    note = remark.note or Note(
        targets=("attack",), text=remark.text, amount=remark.amount, automatic=True
    )
    return _Found(remark.source, remark.key, note, who)


def _each_once(own: list[_Found], theirs: list[_Found]) -> Iterator[_Found]:
    """Two auras of one name do not stack, unless each has a mark of its own to go by."""
    yield from own
    seen = {(found.key, found.note.text, found.note.targets, "") for found in own}
    for found in theirs:
        marker = found.owner.id if "marked" in found.note.when else ""
        if (name := (found.key, found.note.text, found.note.targets, marker)) not in seen:
            seen.add(name)
            yield found


def _standing(found: _Found, situation: Situation) -> tuple[bool, str]:
    """Say whether the note applies by itself, and why it cannot apply, if so."""
    note, state = found.note, situation.who.state
    truth = judge(note.when, situation, found.owner, found.key) if note.when else True
    if truth is False:
        return False, unmet(note.when, situation, found.owner, found.key)
    if state[counter("readied", found.key)]:
        return True, ""
    is_in_reach = note.whom != "adjacent" or bool(state[counter("adjacent", found.key)])
    return bool(truth) and is_in_reach and (note.automatic or note.next_check), ""


def _limit(found: _Found, who: Combatant) -> LimitedUse | None:
    """A feature's uses are spent by its actions if it has any, and otherwise by its notes."""
    feature = who.profile.features.get(found.key) if found.owner is who else None
    if not (feature and feature.uses) or feature.powers or who.state[counter("readied", found.key)]:
        return None
    return LimitedUse(found.key, feature.name, feature.uses, who.state[counter("used", found.key)])


def _bonus(who: Combatant, note: Note) -> int:
    tens = (who.profile.attributes[slug].score.value // 10 for slug in note.tens_of)
    return note.amount + max(tens, default=0)


def _from_others(situation: Situation) -> Iterator[_Found]:
    combat, who, target = situation.combat, situation.who, situation.target
    for borne in combat.borne_by(who):
        for effect in borne.feature.lasting:
            if (note := _as_note(effect)) and note.whom in ("self", "party"):
                yield _lent(borne.owner, who, borne.feature.name, borne.feature.key, note)._replace(
                    counter=borne.counter
                )
    for other in combat.combatants.values():
        if other.profile.influences.auras and other.id != who.id:
            yield from _auras(situation, other)
    if target and situation.doing == "attack":
        for borne in combat.borne_by(target):
            for effect in borne.feature.lasting:
                if isinstance(effect, Note) and effect.whom == "attackers":
                    yield _Found(borne.feature.name, borne.feature.key, effect, borne.owner)


def _auras(situation: Situation, owner: Combatant) -> Iterator[_Found]:
    who, target = situation.who, situation.target
    is_attacked = situation.doing == "attack" and target is not None and target.id == owner.id
    is_out = owner.secret or situation.combat.place_of(owner.id) == "absent"
    is_awake = not (is_out or owner.is_down or UNCONSCIOUS in owner.profile.conditions)
    for aura in owner.profile.influences.auras:
        if not (note := _as_note(aura.effect)) or who.state[counter("dropped", aura.key)]:
            continue
        if note.whom == "attackers":
            if is_attacked:
                yield _Found(aura.source, aura.key, note, owner)
        elif is_awake and (note.whom == "enemies") == (owner.side != who.side):
            yield _lent(owner, who, aura.source, aura.key, note)


def _lent(owner: Combatant, bearer: Combatant, name: str, key: str, note: Note) -> _Found:
    if note.amount < 0 and owner.side != bearer.side:
        for scale in owner.profile.influences.of_kind(Scale):
            if scale.effect.what == "penalties":
                note = replace(note, amount=-(-note.amount * scale.effect.percent // 100))
    return _Found(f"{owner.public_name}'s {name}", key, note, owner)


def _as_note(effect: Effect) -> Note | None:
    """What always applies to its bearer is, on someone else, a note that applies by itself."""
    if isinstance(effect, Note):
        return effect
    return _standing_note(effect) if isinstance(effect, Add | Sway) else None


@lru_cache(maxsize=256)
def _standing_note(effect: Add | Sway) -> Note:
    if isinstance(effect, Add):
        text, amount = signed(effect.amount), effect.amount
        return Note(targets=effect.targets, text=text, amount=amount, automatic=True)
    targets = ("initiative",) if effect.is_lent else effect.targets
    return Note(targets=targets, text=effect.edge, edge=effect.edge, automatic=True)
