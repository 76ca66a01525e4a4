"""This module lands a blow on anyone: resistance, a Reaction, Defense, HP, Bleeding and injury."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from characters.engine.ailments import BLEEDING
from characters.engine.combat.checks import Attempt, RollOptions, attempt, make_check
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.costs import Cost, cost_of, pay, shortfalls, use_up
from characters.engine.combat.current_values import defense_with, guards_of
from characters.engine.combat.modifiers import OptionalModifier, chosen_of, ignoring, scaled_damage
from characters.engine.combat.rollables import reaction_roll
from characters.engine.combat.situations import Situation
from characters.engine.defenses import ActiveDefense
from characters.engine.dice import Result, digits
from characters.engine.numbers import Part
from characters.engine.play.afflicting import injure
from characters.engine.play.moves import Blow, IllegalMove, Objection, Throw
from characters.engine.play.tally import MoveBuilder
from characters.engine.state import counter
from characters.engine.words import with_minus
from rules.actions import Moment
from rules.book import Injury, Rulebook

A_REACTION = Cost(reactions=1)
_NO_REACTION = "A fall, a fire or the like allows no Reaction."


@dataclass(frozen=True)
class Answer:
    """An answer is how someone meets a blow: a Reaction or none, and the guards they choose."""

    reaction: str = ""
    guards: tuple[str, ...] = ()
    asking: RollOptions = field(default_factory=RollOptions)


@dataclass
class Landed:
    """This is what came of a blow, with the moments that it brought its target."""

    through: int = 0
    is_dodged: bool = False
    # Each with the key of the one feature that it concerns, or "".
    moments: list[tuple[Moment, str]] = field(default_factory=list)

    @property
    def told(self) -> str:
        """Return what the attacker sees the target do."""
        if self.is_dodged:
            return "dodges"
        verbs = {"parry": "parries, and ", "block": "blocks, and "}
        defense = "".join(verbs.get(moment, "") for moment, _ in self.moments)
        return f"{defense}takes {self.through or 'no damage'}"

    def upshot(self, target: str) -> str:
        """Return what the blow came to, in a few words for the attacker's line."""
        if self.is_dodged:
            return "Dodged"
        if self.through:
            return f"{self.through} damage to {target}"
        verbs = {"parry": "Parried", "block": "Blocked"}
        stopped = (verbs[moment] for moment, _ in self.moments if moment in verbs)
        return next(stopped, f"No damage to {target}")


def injury_at(book: Rulebook, roll: int) -> Injury:
    table = (injury for injury in book.injuries.values() if not injury.retired)
    return next(injury for injury in table if injury.first_roll <= roll <= injury.last_roll)


def damage_through(damage: int, defense: int) -> int:
    """A Defense below 0 adds to the damage."""
    return max(damage - defense, 0)


def facing(combat: Combat, who: Combatant, blow: Blow | None) -> Situation:
    attacker = combat.combatants.get(blow.attacker) if blow else None
    return Situation(combat, who, "defense", attacker, blow=blow)


def active_defense(who: Combatant, key: str) -> ActiveDefense:
    """Find a Reaction by its key. Plain "parry" is the likeliest, and of those the strongest."""
    ways = who.profile.reactions
    parries = [way for way in ways.values() if way.kind == key == "parry"]
    best = max(parries, key=lambda way: (way.target.value, way.takes_off), default=None)
    if not (active := ways.get(key, best)):
        is_parry = key.startswith("parry")
        raise IllegalMove(
            "That weapon is no longer in hand." if is_parry else "That is no Reaction."
        )
    return active


def reacting(situation: Situation, active: ActiveDefense, asking: RollOptions) -> Attempt:
    if active.at_range and situation.blow and situation.blow.ranged:
        active = active.at_range
    return attempt(situation, reaction_roll(active), asking)


def reaction_obstacles(
    situation: Situation, active: ActiveDefense, guards: list[OptionalModifier]
) -> Iterator[IllegalMove]:
    """Yield what stands against this Reaction, apart from its cost."""
    combat, who = situation.combat, situation.who
    if active.lacking and not (active.kind == "block" and ignoring(guards, "no-shield")):
        kind = Objection if active.target.parts else IllegalMove
        yield kind(f"Unable to {active.name}. {active.lacking}")
    yield from combat.incapacities(who, "reactions", "use Reactions")
    if situation.blow and situation.blow.direct:
        yield Objection(_NO_REACTION)


def likeliest_reaction(combat: Combat, who: Combatant, blow: Blow | None = None) -> str:
    """Return the key of the Reaction with the best chance, or "" if none can be made."""
    situation, chances = facing(combat, who, blow), {}
    for key, active in who.profile.reactions.items():
        if not any(reaction_obstacles(situation, active, [])):
            tried = reacting(situation, active, RollOptions())
            if not any(shortfalls(combat, who, A_REACTION + cost_of(who, tried.chosen))):
                chances[key] = tried.chance.success
    return max(chances, key=chances.__getitem__, default="")


def left_after(damage: int, active: ActiveDefense, result: Result) -> tuple[int | None, str]:
    """Return what a Reaction leaves for Defense, and why. It may be below 0, or None for a miss."""
    dos, half = result.dos, damage // 2
    match active.kind, result.succeeded:
        case "dodge", True:
            return None, "Dodged: the blow misses."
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
            return damage, f"The {active.name} fails."
    return left, f"{told} = {with_minus(left)}."


def land(fight: CombatBuilder, blow: Blow, answer: Answer) -> Landed:
    who, builder, landed = fight[blow.target], fight.builder(blow.target), Landed()
    guards = _take_guards(fight, facing(fight.combat, who, blow), answer)
    landed.moments += (("guard", guard.key) for guard in guards)
    damage = _resist(builder, blow, guards)
    left: int | None = damage
    if answer.reaction:
        active, result = _react(fight, blow, answer, guards)
        if result.succeeded and active.kind != "dodge":
            weapons = who.profile.weapons(active.using) if active.kind == "parry" else []
            landed.moments.append((active.kind, weapons[0].weapon_key if weapons else ""))
        left, told = left_after(damage, active, result)
        builder.say(told)
    landed.is_dodged = left is None
    if damage and left is not None:
        landed.through = _defend(builder, who, blow, left, guards)
    if landed.through:
        builder.take_damage(landed.through)
        landed.moments.append(("hurt", ""))
        if not blow.direct and (injury := _wound(fight, blow)):
            landed.moments.append(("injury", injury.slug))
    return landed


def _take_guards(
    fight: CombatBuilder, situation: Situation, answer: Answer
) -> list[OptionalModifier]:
    who = situation.who
    if guards := chosen_of(guards_of(situation), answer.guards, answer.asking.without):
        cost = cost_of(who, guards)
        if cost.reactions > 0 and situation.blow and situation.blow.direct:
            fight.refuse([Objection(_NO_REACTION)])
        fight.refuse(shortfalls(fight.combat, who, cost, guards))
        pay(fight, who.id, cost, guards)
        for guard in guards:
            use_up(fight.builder(who.id), guard)
    return guards


def _resist(builder: MoveBuilder, blow: Blow, guards: list[OptionalModifier]) -> int:
    damage = blow.damage
    if blow.resisted:
        builder.say(f"Resistance halves it: {damage} → {damage // 2}.")
        damage //= 2
    for guard in guards:
        if (left := scaled_damage(guard.on_damage, damage)) != damage:
            builder.say(f"{guard.source}: {damage} → {left}.")
            damage = left
    return damage


def _react(
    fight: CombatBuilder, blow: Blow, answer: Answer, guards: list[OptionalModifier]
) -> tuple[ActiveDefense, Result]:
    situation = facing(fight.combat, fight[blow.target], blow)
    active = active_defense(situation.who, answer.reaction)
    fight.refuse(reaction_obstacles(situation, active, guards))
    tried = reacting(situation, active, answer.asking)
    return active, make_check(fight, blow.target, tried, A_REACTION)


def _defend(
    builder: MoveBuilder, who: Combatant, blow: Blow, damage: int, guards: list[OptionalModifier]
) -> int:
    if blow.direct or blow.skips_defense:
        for guard in guards:
            if soaked := sum(note.amount for note in guard.on_damage if note.absorbs):
                builder.say(f"{guard.source}: {damage} → {max(damage - soaked, 0)}.")
                damage -= soaked
        return max(damage, 0)
    own = who.profile.defense
    defense = defense_with(
        who,
        guards,
        Part("armor ignored", -min(blow.armor_ignored, own.armor + own.helmet)),
        Part("shield ignored", -min(blow.shield_ignored, own.shield)),
    )
    through = damage_through(damage, defense.value)
    builder.say(f"Defense {defense} ({defense.sum}): {with_minus(damage)} → {through}.")
    return through


def _wound(fight: CombatBuilder, blow: Blow) -> Injury | None:
    builder = fight.builder(blow.target)
    helpless = builder.now.profile.suffering.get("critical-hits")
    if not builder.level_of(BLEEDING):
        builder.say(f"Now {builder.book.conditions[BLEEDING].name}.")
    # Counted, so that taking back one wound of two leaves the Bleeding.
    builder.add(counter("condition", BLEEDING), 1)
    if helpless:
        builder.say(f"{helpless}: every hit is critical.")
    if not (blow.critical or helpless):
        return None
    thrown = fight.dice.throw()
    builder.throws.append(Throw("Injury", thrown, thrown, typed=fight.dice.was_typed))
    builder.say(f"The injury roll is {digits(thrown)}.")
    injure(builder, injury := injury_at(builder.book, thrown))
    return injury
