"""This module lists what is in effect on a character, and the auras that concern them."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.current_values import ActiveEffect, effects_on
from characters.engine.state import COVER, MOUNTED, PREPARED, counter

_STANCES = {COVER: ("Half cover", "Full cover"), PREPARED: ("Prepared",), MOUNTED: ("Mounted",)}
_AILMENTS = ("condition:", "injury:", "disease:")


class InEffect(NamedTuple):
    """This is one effect on a character, with the counter that a step down ends."""

    counter: str
    name: str
    until: str


class AuraTarget(NamedTuple):
    """An aura target is one combatant whom an aura can reach, and whether it holds."""

    id: str
    name: str
    holds: bool


class Aura(NamedTuple):
    """An aura is listed with those for whom the player can drop it."""

    key: str
    name: str
    text: str
    reaches: list[AuraTarget]


def in_effect(combat: Combat, who: Combatant) -> list[InEffect]:
    """An ailment has a place of its own on the page, so it is listed only if it will run out."""
    found = [
        InEffect(effect.counter, _name(combat, who, effect), _until(combat, who, effect))
        for effect in effects_on(combat, who)
        if who.count(effect.counter) and (effect.left or not effect.counter.startswith(_AILMENTS))
    ]
    stances = ((name, labels[: who.count(name)]) for name, labels in _STANCES.items())
    return found + [InEffect(name, labels[-1], "") for name, labels in stances if labels]


def auras_around(combat: Combat, who: Combatant) -> list[Aura]:
    """Return their own auras with all that those reach, and then those that reach them."""
    found = []
    for owner in sorted(combat.present, key=lambda each: each.id != who.id):
        for key, name, is_hostile in dict.fromkeys(_auras(owner)):
            reached = combat.enemies_of(owner) if is_hostile else combat.allies_of(owner)
            reaches = [
                AuraTarget(each.id, each.name, not each.state[counter("dropped", key)])
                for each in reached
                if who.id in (owner.id, each.id) and (each.is_character or not each.is_down)
            ]
            # What an enemy can do is the GM's to tell.
            if reaches and owner.side == who.side:
                feature = owner.profile.features.get(key)
                label = name if owner.id == who.id else f"{owner.name}'s {name}"
                found.append(Aura(key, label, feature.text if feature else "", reaches))
    return found


def _auras(owner: Combatant) -> Iterator[tuple[str, str, bool]]:
    for aura in owner.profile.influences.auras:
        if (whom := getattr(aura.effect, "whom", "")) != "attackers":
            yield aura.key, aura.source, whom == "enemies"


def _name(combat: Combat, who: Combatant, effect: ActiveEffect) -> str:
    is_anothers = effect.owner not in ("", who.id)
    return f"{effect.name}, from {combat[effect.owner].name}" if is_anothers else effect.name


def _until(combat: Combat, who: Combatant, effect: ActiveEffect) -> str:
    if effect.left:
        turn = "enemies' turn" if who.count(counter("rounds", effect.counter)) else "turn"
        if effect.left > 1:
            return f"for {effect.left} more {turn}s"
        return f"until {'your' if turn == 'turn' else 'the'} {turn} ends"
    subject, _, key = effect.counter.partition(":")
    if subject == "readied":
        return "for the next roll"
    laid = {borne.counter: borne.feature for borne in combat.borne_by(who)}
    feature = laid.get(effect.counter) or who.profile.features.get(key)
    return "until the fight ends" if feature and feature.ends_with_fight else "until it is ended"
