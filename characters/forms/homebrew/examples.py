"""These are the filled-in rows that a GM can start from, in place of an empty one."""

from characters.engine.combat.features import of_talent
from characters.forms.homebrew.questions import Example, ExampleMenu
from rules.actions import ActionEffect, Afflict, Damage, Give, Intercept, Strike, TriggerEffect
from rules.book import CreatureAbility, Rulebook, Talent
from rules.effects import Note

_PRONE = (Afflict(condition="prone"),)
_ON_A_HIT = Example(
    "On a hit, poison the target",
    TriggerEffect(
        moments=("hit",),
        automatic=True,
        at="enemy",
        resisted_by=("con",),
        then=(Afflict(condition="poisoned"),),
    ),
)
_EFFECTS = {
    "heal": Example(
        "Heal an ally", ActionEffect(ap=1, at="ally", then=(Give(what="hp", amount=10),))
    ),
    "harm": Example("Harm an enemy", ActionEffect(ap=1, at="enemy", then=(Damage(amount=5),))),
    "trip": Example(
        "Attack, and knock them down", ActionEffect(ap=1, at="enemy", then=(Strike(), *_PRONE))
    ),
    "frighten": Example(
        "Frighten every enemy",
        ActionEffect(
            ap=1,
            at="enemy",
            most=0,
            resisted_by=("ins",),
            nature="fear",
            then=(Afflict(condition="frightened", rounds=1),),
        ),
    ),
    "on-a-kill": Example(
        "On a kill, attack again", TriggerEffect(moments=("kill",), at="enemy", then=(Strike(),))
    ),
    "on-a-hit": _ON_A_HIT,
    "protect": Example(
        "Take a hit for an ally",
        TriggerEffect(moments=("ally-incoming",), reactions=1, then=(Intercept(how="take"),)),
    ),
    "fury": Example(
        "More damage when hurt",
        Note(targets=("damage",), text="+2 when hurt", amount=2, when=("hurt",), automatic=True),
    ),
    "resist": Example(
        "Half damage from fire",
        Note(
            targets=("defense",),
            text="fire damage is halved",
            percent=50,
            when=("damage:fire",),
            automatic=True,
        ),
    ),
    "aura": Example(
        "A bonus for all allies",
        Note(targets=("attack",), text="+5 on attacks", amount=5, whom="allies", automatic=True),
    ),
}
_HEADING = "Start from an example"


def effects(book: Rulebook) -> ExampleMenu:
    return {_HEADING: _EFFECTS}


def attack_effects(book: Rulebook) -> ExampleMenu:
    return {_HEADING: {"on-a-hit": _ON_A_HIT}}


def abilities(book: Rulebook) -> ExampleMenu:
    """A borrowed ability is a copy, which later changes to its source leave alone."""
    examples = {
        key: Example(each.title, CreatureAbility(name=each.title, effects=(each.row,)))
        for key, each in _EFFECTS.items()
    }
    creatures = {
        f"creature:{creature.slug}:{number}": Example(f"{creature.name}: {ability.name}", ability)
        for creature in sorted(book.creatures.values(), key=lambda creature: creature.name)
        for number, ability in enumerate(creature.abilities)
        if not creature.retired
    }
    talents = {
        f"talent:{talent.slug}": Example(talent.name, _as_ability(talent))
        for talent in sorted(book.talents.values(), key=lambda talent: talent.name)
        if not talent.retired
    }
    return {_HEADING: examples, "Borrow from a creature": creatures, "Borrow a talent": talents}


def _as_ability(talent: Talent) -> CreatureAbility:
    return CreatureAbility(
        name=talent.name,
        text=talent.text,
        uses=talent.uses,
        effects=of_talent(talent, "").effects,
        lasting=talent.lasting,
    )
