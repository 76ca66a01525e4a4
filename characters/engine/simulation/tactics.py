"""This module ranks what a combatant could do with their turn or with an offer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from characters.engine.ailments import PRONE
from characters.engine.combat.basics import ATTACK
from characters.engine.combat.by_hand import swappable
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Command, Swap, UsePower
from characters.engine.combat.costs import Cost
from characters.engine.combat.features import Feature
from characters.engine.combat.landing import damage_through
from characters.engine.combat.using_powers import offered_about
from characters.engine.simulation import estimates
from characters.engine.simulation.estimates import HORIZON, lasting_worth, threat_of
from characters.engine.simulation.repertoires import Technique, repertoire_of
from characters.engine.state import ATTACKS_MADE, borne, counter
from rules import actions

# With no map, this is how many enemies an area is taken to catch.
_CAUGHT_IN_AN_AREA = 3
# An attack that seems hopeless is still made, since it may be a critical.
_FAINT_HOPE = 0.01

TargetSet = tuple[Combatant, ...]


def how_they_play(combat: Combat) -> tuple[str, ...]:
    """Return the sentences that tell a GM how this fight's combatants are played."""
    return (
        "Everyone picks the attack, talent, spell, item or ability that promises the most.",
        "The party gangs up on the enemy with the fewest HP. Each enemy picks someone at random.",
        "They heal whoever is below half, stand up, and never spend their last IP.",
        "Characters meet a hit with their best Reaction, and take up offers such as Riposte. "
        f"Enemies use {'their' if combat.enemies_react else 'no'} Reactions.",
        f"Everyone is in reach, an area catches {_CAUGHT_IN_AN_AREA} enemies, and a charge is for "
        "the first round. Nobody flees, and what needs the GM's call, such as flanking, is left "
        "out.",
    )


def is_badly_hurt(who: Combatant) -> bool:
    return 2 * who.hp < who.max_hp


def price_of(who: Combatant, cost: Cost) -> float | None:
    """Return what a cost is worth in HP, apart from its AP, or None if they would not pay it."""
    if (cost.ip and cost.ip >= who.ip) or (cost.hp and 2 * (who.hp - cost.hp) < who.max_hp):
        return None
    if cost.reactions > 0 and cost.reactions > who.reactions:
        return None
    return cost.hp + cost.ip * estimates.HP_FOR_AN_IP + cost.reactions * estimates.HP_FOR_A_REACTION


def is_spent(who: Combatant, feature: Feature | None) -> bool:
    uses = feature.uses if feature else None
    return bool(feature and uses and who.count(counter("used", feature.key)) >= uses.count)


@dataclass(frozen=True)
class Viewpoint:
    """A viewpoint is a fight as one combatant sees it. The first of the `foes` is their target."""

    combat: Combat
    who: Combatant
    foes: TargetSet

    def choices(self) -> Iterator[Command]:
        """Yield what is worth doing, the best first. The engine may refuse any of it."""
        who, repertoire = self.who, repertoire_of(self.who.profile)
        if who.is_down:
            yield from self._ranked(repertoire.when_down)
            return
        if who.ap and PRONE in who.profile.conditions:
            yield UsePower(who=who.id, with_="stand-up")
        if who.ap and not any(attack.is_held for attack in who.profile.attacks):
            weapons = (owned for owned in swappable(who) if owned.item.damage and not owned.unmet)
            if best := max(weapons, key=lambda owned: owned.item.damage or 0, default=None):
                yield Swap(who=who.id, draw=best.id)
        yield from self._ranked(repertoire.actions)

    def offers(self) -> Iterator[Command]:
        for key, techniques in repertoire_of(self.who.profile).offers.items():
            for about in offered_about(self.who, self.who.profile.powers[key]):
                foes = tuple(foe for foe in self.foes if foe.id == about) or self.foes
                yield from Viewpoint(self.combat, self.who, foes)._ranked(techniques)

    @cached_property
    def _allies(self) -> TargetSet:
        return tuple(self.combat.allies_of(self.who))

    def _ranked(self, techniques: list[Technique]) -> Iterator[UsePower]:
        """Each counts with the plain attack that could follow it, so a blessing comes first."""
        who, ap, ranked = self.who, self.who.ap, []
        has_attacked = who.state[ATTACKS_MADE] > 0
        for technique in techniques:
            cost = technique.cost
            if cost.ap > ap or (price := price_of(who, cost)) is None or self._is_out(technique):
                continue
            for targets in self._aims(technique):
                is_later = has_attacked and cost.ap > 0 and bool(technique.swing)
                worth = self._worth(technique, targets, is_later=is_later) - price
                if worth > 0:
                    if not cost.ap:
                        worth += sum(self._plain_attacks)
                    if ap > cost.ap:
                        worth += self._plain_attacks[has_attacked or bool(technique.swing)]
                    ranked.append((worth, technique, targets))
        for _, technique, targets in sorted(ranked, key=lambda each: -each[0]):
            yield UsePower(
                who=who.id,
                with_="" if technique.power is ATTACK else technique.power.key,
                weapon=technique.swing.attack.id if technique.swing else "",
                at=tuple(target.id for target in targets),
                using=(technique.boost.key,) if technique.boost else (),
            )

    @cached_property
    def _plain_attacks(self) -> list[float]:
        """Return what the best plain attack is worth as a turn's first, and as a later one."""
        techniques = repertoire_of(self.who.profile).actions
        swings = [t.swing for t in techniques if t.swing and t.power is ATTACK and not t.boost]
        return [
            max((swing.worth(self.foes[0], is_later=is_later) for swing in swings), default=0.0)
            for is_later in (False, True)
        ]

    def _is_out(self, technique: Technique) -> bool:
        if technique.power is ATTACK:
            return is_spent(self.who, technique.boost)
        is_charge = any(isinstance(each, actions.Stride) for each in technique.power.activity.then)
        is_late = is_charge and (self.combat.round > 1 or self.who.state[ATTACKS_MADE] > 0)
        return is_late or any(
            is_spent(self.who, f) for f in (technique.power.feature, technique.boost)
        )

    def _aims(self, technique: Technique) -> list[TargetSet]:
        action, foes = technique.power.activity, self.foes
        if action.at == "self":
            return [(self.who,)]
        if action.at == "marked":
            mark = borne(technique.power.feature.key, self.who.id)
            return [(other,) for other in (*foes, *self._allies) if other.state[mark]]
        if action.at != "enemy":
            friends = (self.who,) * (action.at == "friend") + self._allies
            if action.most == 1:
                return [(friend,) for friend in friends]
            return [tuple(sorted(friends, key=lambda friend: friend.hp)[: action.most or None])]
        if technique.swing or action.most != 1:
            return [foes[: action.most or _CAUGHT_IN_AN_AREA]]
        return [(foe,) for foe in dict.fromkeys((foes[0], foes[-1]))]

    def _worth(self, technique: Technique, targets: TargetSet, *, is_later: bool) -> float:
        action, feature, worth = technique.power.activity, technique.power.feature, 0.0
        if swing := technique.swing:
            worth = sum(swing.worth(target, is_later=is_later) + _FAINT_HOPE for target in targets)
        if technique.power is ATTACK:
            return worth
        for outcome in action.then:
            for target in targets if getattr(outcome, "to", "") == "targets" else (self.who,):
                good = self._good(outcome, feature, target) * technique.chance / (1 + is_later)
                if target.side != self.who.side:
                    resists = (target.profile.attributes[a].check.value for a in action.resisted_by)
                    good *= min(max(resists, default=0), 99) / 100 - 1
                worth += good
        return worth

    def _good(self, outcome: actions.ActionOutcome, feature: Feature, to: Combatant) -> float:
        """Return the good that an outcome does to its bearer's side. Harm is below 0."""
        profile = to.profile
        match outcome:
            case actions.Revive() if to.is_down:
                return outcome.hp + threat_of(profile) * HORIZON
            case _ if to.is_down:
                return 0
            case actions.Damage():
                return -_damage_worth(outcome, to)
            case actions.Kill():
                return -to.hp
            case actions.Give():
                return _gift_worth(outcome, to)
            case actions.Afflict() | actions.Relieve():
                return _condition_worth(outcome, to)
            case actions.Activate() if not self._bears(to, feature):
                is_once = any(getattr(effect, "next_check", False) for effect in feature.lasting)
                span = 1 if is_once else _span(outcome.rounds)
                return lasting_worth(feature.lasting, profile, len(self._allies)) * span
            case actions.Mark() if not any(self._bears(foe, feature) for foe in self.foes):
                marked = (e for e in feature.effects if "marked" in getattr(e, "when", ()))
                return -lasting_worth(marked, self.who.profile, len(self._allies)) * HORIZON
            case actions.Summon() if all(a.name != outcome.name or a.is_down for a in self._allies):
                return (outcome.damage + estimates.USUAL_DOS) * HORIZON
        return 0

    def _bears(self, bearer: Combatant, feature: Feature) -> bool:
        is_own = bearer.id == self.who.id
        name = counter("lasting", feature.key) if is_own else borne(feature.key, self.who.id)
        return bool(bearer.state[name])


def _span(rounds: int) -> int:
    return min(rounds or HORIZON, HORIZON)


def _condition_worth(change: actions.Afflict | actions.Relieve, to: Combatant) -> float:
    has_it = change.condition in to.profile.conditions
    worth = estimates.condition_worth(to.stats.book, change.condition, to.profile)
    if isinstance(change, actions.Relieve):
        return -worth * HORIZON * has_it
    return worth * _span(change.rounds) * (not has_it)


def _damage_worth(damage: actions.Damage, to: Combatant) -> int:
    amount = damage.amount + (damage.die + 1) // 2 + estimates.USUAL_DOS * damage.adds_dos
    skips_defense = damage.direct or damage.kind == "psychic"
    return min(
        damage_through(amount, 0 if skips_defense else to.profile.defense.total.value), to.hp
    )


def _gift_worth(gift: actions.Give, to: Combatant) -> float:
    amount = gift.amount
    match gift.what:
        case "hp" if amount < 0 or is_badly_hurt(to):
            return min(amount, to.max_hp - to.hp)
        case "temporary-hp":
            return max(amount - to.temporary_hp, 0) / 2
        case "ip":
            lost = to.profile.vitals.max_ip.value - to.ip
            return max(min(amount, lost), -to.ip) * estimates.HP_FOR_AN_IP
        case "reactions":
            return amount * estimates.HP_FOR_A_REACTION * 2
        case "ap":
            return amount * threat_of(to.profile) / 2
    return 0
