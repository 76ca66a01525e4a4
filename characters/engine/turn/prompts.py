"""This module says what the table wants of one player now, and when a command comes too late."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from characters.engine.combat import current_values, options, turns
from characters.engine.combat.combatants import AP_A_TURN, Combatant
from characters.engine.combat.combats import TURNS, Combat
from characters.engine.combat.commands import Roll, TakeHit, UsePower
from characters.engine.combat.options import ActionOption
from characters.engine.combat.rollables import INITIATIVE
from characters.engine.combat.using_powers import offered_about
from characters.engine.fingerprints import fingerprint
from characters.engine.play.moves import Blow, IllegalMove, Place
from characters.engine.state import COVER, offer
from characters.engine.table import requests
from characters.engine.table.calls import Table
from characters.engine.table.course import Event
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import RollRequest
from characters.engine.turn.companions import Companion, companions_in
from characters.engine.turn.effects import Aura, InEffect, auras_around, in_effect
from characters.engine.turn.keys import key_of
from characters.engine.turn.menu import Menu

# More would fill a phone's screen. The rest follow as these are answered.
_MOST_OFFERS = 2


class OpenHit(NamedTuple):
    """An open hit is one on the character that waits, or has landed and can still be answered."""

    public_id: int
    attacker: str
    blow: Blow
    # The likeliest Reaction of each kind that can be made, by its name.
    reactions: dict[str, ActionOption]


class HitToStop(NamedTuple):
    """A hit to stop is one that an offer can step into, with the name of whom it is on."""

    public_id: int
    name: str
    damage: int


class OpenOffer(NamedTuple):
    """An open offer is a trigger that waits for the player's word."""

    key: str
    title: str
    option: ActionOption
    # Whom it is aimed at, unless the player has yet to choose.
    at: str | None
    # The counter that holds it, or else the hits that it can step into.
    counter: str
    hits: tuple[HitToStop, ...] = ()
    # The id of the companion whose trigger it is, if it is not the character's.
    companion: str = ""


class AskedRoll(NamedTuple):
    """An asked roll is one that the GM is waiting for."""

    request: RollRequest
    title: str
    chance: int

    @property
    def key(self) -> str:
        """Return its name in an address, where gaps between ids would count the GM's pieces."""
        return f"request:{fingerprint(self.request)}"


def _moment_of(combat: Combat, round_token: str) -> str:
    """Return what a page sends back with a command, to say at which turn it was chosen."""
    return f"{round_token or 0}:{combat.moment}"


def check_in_time(combat: Combat, round_token: str, who: str, seen: str) -> None:
    """Refuse a command of another turn, unless it was chosen while waiting for this one."""
    (round_seen, _, turn_seen), now = seen.rpartition(":"), _moment_of(combat, round_token)
    earlier = list(TURNS)[: list(TURNS).index(combat.turn)]
    was_early = turn_seen in earlier and combat.turn_of(who) == combat.turn
    if seen != now and not (was_early and round_seen == now.rpartition(":")[0]):
        raise IllegalMove("The fight had moved on when that arrived, so nothing was done.")


def attacker_of(combat: Combat, hit: Event) -> str:
    """A hit that has landed is in its target's line, which names no attacker."""
    if attacker := combat.combatants.get(hit.blow.attacker):
        return attacker.name
    return "Something" if hit.combatant == hit.blow.target else hit.who


@dataclass(frozen=True)
class PlayerTurn:
    """A player's turn is the GM's fight, their own or none, as it stands for one character."""

    table: Table
    who: str

    @cached_property
    def combat(self) -> Combat:
        return combat_of(self.table, self.who)

    @property
    def me(self) -> Combatant:
        return self.combat[self.who]

    @property
    def round(self) -> int:
        return self.combat.round

    @property
    def is_solo(self) -> bool:
        """Return whether no GM runs a fight, so that the player may keep their own."""
        return bool(self.combat.solo)

    @property
    def cover(self) -> int:
        return self.me.count(COVER)

    @property
    def moment(self) -> str:
        return _moment_of(self.combat, self.table.course.round_token)

    @property
    def place(self) -> Place:
        return self.combat.place_of(self.who)

    @property
    def acts_in(self) -> str:
        turn = self.combat.turn_of(self.who)
        return TURNS[turn] if turn else ""

    @property
    def is_mine(self) -> bool:
        return self.combat.turn_of(self.who) == self.combat.turn

    @property
    def now(self) -> str:
        """Return the name of the turn that is being played."""
        return TURNS[self.combat.turn]

    @property
    def is_done(self) -> bool:
        return current_values.is_done(self.me)

    @property
    def pips(self) -> list[bool]:
        """Return whether each AP of the turn is left."""
        return [place < self.me.ap for place in range(max(AP_A_TURN, self.me.ap))]

    @property
    def next_name(self) -> str:
        """Return what follows this turn, in a fight that they keep alone."""
        own = self.combat.turn_of(self.who)
        if not (following := turns.turn_after(self.combat.turn, [own])):
            return "Next round"
        return "My turn" if following == own else turns.turn_name(following)

    @property
    def initiative_chance(self) -> int:
        return self._chance(Roll(who=self.who, with_=INITIATIVE))

    @property
    def has_prompt(self) -> bool:
        return bool(self.combat.round or self.hits or self.offers or self.asked)

    @cached_property
    def hits(self) -> list[OpenHit]:
        """Return those that wait, the oldest first, or else those to answer, the worst first."""
        own = [
            OpenHit(hit.public_id, attacker_of(self.combat, hit), hit.blow, self._reactions(hit.id))
            for hit in self.table.course.open_hits
            if hit.id in self.combat.hits and hit.blow.target == self.who
        ]
        waiting = [hit for hit in own if hit.blow.landed is None]
        landed = [hit for hit in own[::-1] if hit.reactions and hit.blow.landed]
        return waiting or sorted(landed, key=lambda hit: options.severity(hit.blow), reverse=True)

    @cached_property
    def offers(self) -> list[OpenOffer]:
        own = self._offers_to(self.me)
        for each in self.companions:
            own += [
                row._replace(title=f"{each.who.name}: {row.title}", companion=each.who.id)
                for row in self._offers_to(each.who)
            ]
        return own[:_MOST_OFFERS]

    @cached_property
    def asked(self) -> list[AskedRoll]:
        return [
            AskedRoll(each.request, each.title, self._chance(requests.as_asked(self.table, roll)))
            for each in requests.open_requests(self.table)
            if self.who in each.awaited
            for roll in [Roll(who=self.who, request=each.request.id)]
        ]

    @cached_property
    def menu(self) -> Menu:
        return Menu(self.combat, self.who)

    @cached_property
    def partys_companions(self) -> list[Companion]:
        return companions_in(self.combat)

    @property
    def companions(self) -> list[Companion]:
        return [each for each in self.partys_companions if each.who.master == self.who]

    @cached_property
    def effects(self) -> list[InEffect]:
        return in_effect(self.combat, self.me)

    @cached_property
    def auras(self) -> list[Aura]:
        return auras_around(self.combat, self.me) if self.combat.round else []

    def _chance(self, roll: Roll) -> int:
        tried = options.attempt_of(self.combat, roll)
        return tried.chance.success if tried else 0

    def _reactions(self, hit: int) -> dict[str, ActionOption]:
        found: dict[str, ActionOption] = {}
        for option in sorted(options.answers(self.combat, hit), key=lambda o: -(o.chance or 0)):
            assert isinstance(option.command, TakeHit)
            if option.command.reaction and not option.obstacle:
                found.setdefault(option.command.reaction.partition(":")[0].capitalize(), option)
        return found

    def _offers_to(self, who: Combatant) -> list[OpenOffer]:
        if not (self.combat.hits or who.state.about("offer")):
            return []
        found: dict[str, OpenOffer] = {}
        for each in filter(None, map(self._offer, options.offers(self.combat, who.id))):
            # One talent's chances to step in share a row.
            row = each.counter or each.key
            found[row] = each._replace(hits=found[row].hits + each.hits) if row in found else each
        return list(found.values())

    def _offer(self, option: ActionOption) -> OpenOffer | None:
        command, declaration, key = option.command, option.declaration, key_of(option)
        assert isinstance(command, UsePower)
        assert declaration
        if command.hit:
            hit = self.table.course.open_hit(command.hit)
            stop = HitToStop(hit.public_id, self.combat[hit.blow.target].name, hit.blow.damage)
            return OpenOffer(key, option.name, option, "", "", (stop,))
        standing_targets = [each for each in option.targets if not self.combat[each].is_down]
        has_enemies = declaration.activity.at == "enemy" and self.combat.enemies_of(self.me)
        if has_enemies and not standing_targets:
            return None
        about = chain(command.at, offered_about(declaration.who, declaration.power))
        counter = offer(command.with_, next(about))
        if len(option.targets) > 1 and option.most:
            return OpenOffer(key, option.name, option, None, counter)
        return OpenOffer(
            key, declaration.title, option, "".join(option.targets[: option.most]), counter
        )
