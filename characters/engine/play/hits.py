"""This module resolves a hit: resistance, a Reaction, Defense, HP, Bleeding and injury."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from characters.engine.ailments import BLEEDING
from characters.engine.defenses import ActiveDefense
from characters.engine.dice import ROLLS, Result, digits, resolve
from characters.engine.play.attempts import Attempt, Rollable, RollOptions, attempt, roll
from characters.engine.play.moves import D100, IllegalMove, Move, Throw, throw
from characters.engine.play.offers import OptionalModifier, offers, pay_for, scaled_damage, taken
from characters.engine.play.tally import MoveBuilder, cause_of
from characters.engine.play.tending import injure
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.state import counter
from characters.engine.words import with_minus
from rules.book import Injury, Rulebook
from rules.names import slug_of


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A hit is damage dealt to a character, with how they choose to meet it."""

    # All that the attacker deals, DoS included.
    damage: int
    critical: bool = False
    # A fall or a fire, which ignores Defense and opens no wound.
    direct: bool = False
    resisted: bool = False
    # A key of `reactions`, or nothing, and what the player says about its roll.
    reaction: str = ""
    asking: RollOptions = field(default_factory=RollOptions)
    # The sources of the notes on Defense that apply.
    offers: tuple[str, ...] = ()
    injury_dice: int | None = None


def reactions(sheet: Sheet) -> dict[str, ActiveDefense]:
    """Return them by key: "dodge", "block", and "parry:long-sword" for each weapon."""
    return {
        f"parry:{slug_of(active.using)}" if active.kind == "parry" else active.kind: active
        for active in sheet.active_defenses
    }


def defense_offers(sheet: Sheet) -> list[OptionalModifier]:
    return offers(sheet, on_damage=sheet.defense.total.remarks)


def reacting(record: Record, active: ActiveDefense, asking: RollOptions) -> Attempt:
    rollable = Rollable(title=active.name, number=active.target, skill=active.style)
    return attempt(record, rollable, asking)


def likeliest_reaction(record: Record) -> str:
    """Return the key of the Reaction with the best chance, or "" if none can be made."""
    ways = reactions(record.sheet).items() if record.sheet.vitals.reactions_left else ()
    chances = {
        key: reacting(record, active, RollOptions()).chance.success
        for key, active in ways
        if not active.lacking
    }
    return max(chances, key=chances.__getitem__, default="")


def injury_at(book: Rulebook, roll: int) -> Injury:
    table = (injury for injury in book.injuries.values() if not injury.retired)
    return next(injury for injury in table if injury.first_roll <= roll <= injury.last_roll)


def damage_through(damage: int, defense: int) -> int:
    """A Defense below 0 adds to the damage."""
    return max(damage - defense, 0)


def take_hit(record: Record, hit: Hit, d100: D100) -> Move:
    builder = MoveBuilder(record)
    if through := _get_through(builder, hit, d100):
        builder.take_damage(through)
        if not hit.direct:
            _wound(builder, hit, d100)
    title = f"{'Critical hit' if hit.critical else 'Hit'} for {hit.damage}"
    return builder.move("hit", title, f"{through} damage taken" if through else "No damage")


def forecast(record: Record, hit: Hit) -> dict[str, list[int]]:
    """Return the least and most damage that can get through, by how the Reaction turns out."""
    active = reactions(record.sheet).get(hit.reaction)
    if not active:
        return {"Gets through": [_get_through(MoveBuilder(record), hit, lambda: 1)]}
    check = reacting(record, active, hit.asking).check
    results = {(r.succeeded, r.dos): r for r in (resolve(check, thrown) for thrown in ROLLS)}
    damages: dict[str, set[int]] = defaultdict(set)
    for result in results.values():
        supposed = replace(hit, asking=replace(hit.asking, dice=result.thrown))
        label = "If it succeeds" if result.succeeded else "If it fails"
        damages[label].add(_get_through(MoveBuilder(record), supposed, lambda: 1))
    return {label: sorted({min(found), max(found)}) for label, found in damages.items()}


def _get_through(builder: MoveBuilder, hit: Hit, d100: D100) -> int:
    chosen = taken(defense_offers(builder.record.sheet), hit.offers)
    pay_for(builder, chosen)
    damage = _resist(builder, hit, chosen)
    left: int | None = damage or None
    if hit.reaction:
        active, result = _react(builder, hit, d100)
        left = _meet(builder, damage, active, result) if damage else None
    if left is None:
        return 0
    return max(left, 0) if hit.direct else _defend(builder, left, chosen)


def _resist(builder: MoveBuilder, hit: Hit, chosen: list[OptionalModifier]) -> int:
    damage = hit.damage
    if hit.resisted:
        builder.say(f"Resistance halves it: {damage} → {damage // 2}.")
        damage //= 2
    for offer in chosen:
        if (left := scaled_damage(offer.on_damage, damage)) != damage:
            builder.say(f"{offer.source}: {damage} → {left}.")
            damage = left
    return damage


def _react(builder: MoveBuilder, hit: Hit, d100: D100) -> tuple[ActiveDefense, Result]:
    active = reactions(builder.record.sheet).get(hit.reaction)
    if not active:
        raise IllegalMove("That weapon is no longer in hand.")
    if active.lacking:
        raise IllegalMove(f"Unable to {active.name}. {active.lacking}")
    builder.refuse_if_prevented("reactions", "use Reactions")
    return active, roll(builder, reacting(builder.record, active, hit.asking), d100, reactions=1)


def _meet(builder: MoveBuilder, damage: int, active: ActiveDefense, result: Result) -> int | None:
    """Return what is left for Defense, which may be below 0, or None if the blow misses."""
    dos, half = result.dos, damage // 2
    match active.kind, result.succeeded:
        case "dodge", True:
            builder.say("Dodged: the blow misses.")
            return None
        case "parry", True:
            left = damage - active.takes_off - dos
            told = f"Parried: {damage} − {active.takes_off} {active.using} − {dos} DoS"
        case "block", True if damage - dos <= half:
            left, told = damage - dos, f"Blocked: {damage} − {dos} DoS"
        case "block", True:
            left, told = half, f"Blocked, and never worse than a failed Block: half of {damage}"
        case "block", False:
            left, told = half, f"The Block fails, but the shield still helps: half of {damage}"
        case _:
            builder.say(f"The {active.name} fails.")
            return damage
    builder.say(f"{told} = {with_minus(left)}.")
    return left


def _defend(builder: MoveBuilder, damage: int, chosen: list[OptionalModifier]) -> int:
    defense = builder.record.sheet.defense.total
    value, working = defense.value, defense.sum
    for offer in chosen:
        if extra := sum(note.amount for note in offer.on_damage):
            value += extra
            working += f" {'+' if extra > 0 else '−'} {abs(extra)} {offer.source}"
    through = damage_through(damage, value)
    builder.say(f"Defense {with_minus(value)} ({working}): {with_minus(damage)} → {through}.")
    return through


def _wound(builder: MoveBuilder, hit: Hit, d100: D100) -> None:
    if builder.level_of(BLEEDING):
        # Counted, so that undoing one wound of two leaves the Bleeding.
        builder.add(counter("condition", BLEEDING), 1)
    builder.set_condition(BLEEDING, 1)
    if helpless := cause_of(builder.record, "critical-hits"):
        builder.say(f"{helpless}: every hit is critical.")
    if hit.critical or helpless:
        thrown = throw(hit.injury_dice, d100)
        builder.throws.append(Throw("Injury", thrown, thrown, typed=hit.injury_dice is not None))
        builder.say(f"The injury roll is {digits(thrown)}.")
        injure(builder, injury_at(builder.book, thrown))
