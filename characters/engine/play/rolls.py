"""These moves roll attributes, skills, initiative, attacks, spells and rituals."""

from dataclasses import dataclass, replace

from characters.engine.ailments import HIDDEN
from characters.engine.attacks import Attack
from characters.engine.dice import Check, Result, contest, digits, resolve
from characters.engine.numbers import Number, Part, total
from characters.engine.play.attempts import Attempt, Rollable, RollOptions, attempt, roll
from characters.engine.play.moves import D100, IllegalMove, Move, Place, Report, Throw, throw
from characters.engine.play.offers import scaled_damage
from characters.engine.play.tally import MoveBuilder
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from rules.book import Ritual, Spell

INITIATIVE = "initiative"
PLACE_NAMES: dict[Place, str] = {
    "vanguard": "Vanguard",
    "rearguard": "Rearguard",
    "waiting": "Waiting for Momentum",
}
BACKFIRE_FROM = 95
FAILED_RITUAL_IP = 2
BACKFIRE_IP = 5


@dataclass(frozen=True, kw_only=True)
class AttackRoll(Rollable):
    """An attack roll is a rollable that deals damage with a weapon."""

    attack: Attack


@dataclass(frozen=True, kw_only=True)
class CastingRoll(Rollable):
    """A casting roll is a rollable that casts a spell or performs a ritual."""

    spell: Spell


def rollables(sheet: Sheet) -> dict[str, Rollable]:
    """Return them by key: "initiative", "attribute:str", "skill:stealth", "attack:ID"..."""
    found = {INITIATIVE: Rollable(title="Initiative", number=sheet.vitals.initiative)}
    for slug, line in sheet.attributes.items():
        found[f"attribute:{slug}"] = Rollable(title=line.attribute.name, number=line.check)
    for slug, row in sheet.trainable.items():
        found[f"skill:{slug}"] = Rollable(title=row.skill.name, number=row.score, skill=row.skill)
    found |= {f"attack:{attack.id}": _strike(attack) for attack in sheet.attacks}
    found |= {f"spell:{spell.slug}": _casting(sheet, spell) for spell in sheet.spells}
    return found | {f"ritual:{ritual.slug}": _casting(sheet, ritual) for ritual in sheet.rituals}


def make_roll(record: Record, key: str, asking: RollOptions, d100: D100) -> Move:
    rollable = rollables(record.sheet).get(key)
    if not rollable:
        raise IllegalMove("That is no longer on the sheet.")
    builder, tried = MoveBuilder(record), attempt(record, rollable, asking)
    if isinstance(rollable, AttackRoll):
        move = _attack(builder, tried, rollable.attack, d100)
    elif isinstance(rollable, CastingRoll):
        move = _cast(builder, tried, rollable.spell, d100)
    elif key == INITIATIVE:
        move = _initiative(builder, tried, d100)
    else:
        result = roll(builder, tried, d100)
        move = builder.move("roll", rollable.title, _oppose(builder, result, asking, d100))
    return replace(move, report=replace(move.report, roll_key=key))


def plain_roll(title: str, check: Check, typed: int | None, d100: D100) -> Report:
    """Roll a check that belongs to no sheet, such as an enemy's."""
    result = resolve(check, throw(typed, d100))
    lines = (f"With {check.edge}.",) if check.edge else ()
    throws = (Throw.of(title, result, typed=typed is not None),)
    return Report("roll", title, throws=throws, lines=lines)


def _strike(attack: Attack) -> AttackRoll:
    figures = [number for number in (attack.damage, attack.critical_damage) if number]
    return AttackRoll(
        title=attack.weapon.name,
        number=attack.target,
        skill=attack.style,
        on_damage=tuple(remark for number in figures for remark in number.all_remarks),
        attack=attack,
    )


def _casting(sheet: Sheet, spell: Spell) -> CastingRoll:
    return CastingRoll(
        title=spell.name,
        number=sheet.vitals.casting,
        needs=spell.dos,
        fails_from=BACKFIRE_FROM if isinstance(spell, Ritual) else 100,
        spell=spell,
    )


def _initiative(builder: MoveBuilder, tried: Attempt, d100: D100) -> Move:
    succeeded = roll(builder, tried, d100).succeeded
    place: Place = "vanguard" if succeeded else "rearguard"
    builder.say(f"Acts {'before' if succeeded else 'after'} the enemies.")
    move = builder.move("initiative", tried.rollable.title, PLACE_NAMES[place])
    return replace(move, report=replace(move.report, place=place))


def _oppose(builder: MoveBuilder, ours: Result, asking: RollOptions, d100: D100) -> str:
    if asking.against is None:
        return ""
    theirs = resolve(Check(asking.against), throw(asking.their_dice, d100))
    builder.throws.append(Throw.of("Opponent", theirs, typed=asking.their_dice is not None))
    told = {"won": "Won", "lost": "Lost", "tied": "Nothing changes"}
    return told[contest(ours, theirs)]


def _attack(builder: MoveBuilder, tried: Attempt, attack: Attack, d100: D100) -> Move:
    builder.refuse_if_prevented("actions", "attack")
    result = roll(builder, tried, d100)
    upshot = "Hit" if result.succeeded else "Miss"
    if result.succeeded and attack.damage and attack.critical_damage:
        parts = [*attack.damage.parts, Part("DoS", result.dos)]
        if result.outcome == "critical":
            parts = [*attack.damage.parts, *attack.critical_damage.parts[1:]]
        upshot = _deal(builder, tried, parts, result)
        if result.outcome == "critical":
            builder.say("If any of it gets through, the foe takes an injury.")
    builder.set_condition(HIDDEN, 0, "an attack gives it away")
    return builder.move("attack", attack.weapon.name, upshot)


def _deal(builder: MoveBuilder, tried: Attempt, parts: list[Part], result: Result) -> str:
    for offer in tried.chosen:
        extra = sum(note.amount + result.dos * note.dos_twice for note in offer.on_damage)
        parts = [*parts, Part(offer.source, extra)] if extra else parts
    for offer in tried.chosen:
        scaled = scaled_damage(offer.notes, total(parts)) - total(parts)
        parts = [*parts, Part(offer.source, scaled)] if scaled else parts
    damage = Number("Damage", tuple(parts))
    builder.say(f"Damage {damage} = {damage.sum}, before Defense.")
    builder.dealt = damage.value
    return f"{damage} damage"


def _cast(builder: MoveBuilder, tried: Attempt, spell: Spell, d100: D100) -> Move:
    builder.refuse_if_prevented("actions", "cast")
    builder.refuse_if_prevented("casting", "cast")
    if isinstance(spell, Ritual):
        result, upshot = _perform(builder, tried, spell, d100)
    else:
        result = roll(builder, tried, d100, ip=spell.ip)
        upshot = "It works" if result.succeeded else "It fails"
    if result.succeeded:
        builder.say(spell.text)
        if spell.damage is not None:
            parts = [Part(spell.name, spell.damage), Part("DoS", result.dos)]
            upshot = _deal(builder, tried, parts, result)
        if spell.caster_gains:
            builder.set_condition(spell.caster_gains, 1)
    return builder.move("cast", spell.name, upshot)


def _perform(
    builder: MoveBuilder, tried: Attempt, ritual: Ritual, d100: D100
) -> tuple[Result, str]:
    # The IP must be there though a critical keeps it, so a spare builder tries the full price.
    result = roll(MoveBuilder(builder.record), tried, d100, ip=ritual.ip)
    roll(builder, tried, lambda: result.thrown, ip=0 if result.outcome == "critical" else ritual.ip)
    if result.outcome == "critical":
        builder.say("It costs no IP, and its effect is doubled or enhanced.")
    if result.succeeded:
        return result, "It works"
    backfires = result.roll >= BACKFIRE_FROM
    fear = BACKFIRE_IP if backfires else FAILED_RITUAL_IP
    if backfires:
        builder.say(f"{digits(result.roll)} backfires, in a way that the GM decides.")
    builder.say(f"The materials are lost, and fear takes {fear} IP more.")
    builder.change_ip(-fear)
    return result, "It backfires" if backfires else "It fails"


# These names were released, and programs may use them.
Casting = CastingRoll
Strike = AttackRoll
VANGUARD, REARGUARD = PLACE_NAMES["vanguard"], PLACE_NAMES["rearguard"]
