"""This module reads a fight's progress from the log: who acts when, and which hits are waiting.

None of it is stored, so undoing a roll undoes what followed from it.
"""

from dataclasses import dataclass, replace

from characters.engine.combat.taking_hits import SETTLED
from characters.engine.combat.turns import WAITING_TOLD, why_not_wait
from characters.engine.play.moves import PLACE_NAMES, Blow, IllegalMove, Move, Place, Report
from characters.engine.table.scene import Fight

# What surely takes a turn. Any other roll may be one that the GM called for.
_ACTIONS = ("attack", "cast")


@dataclass(frozen=True)
class Event:
    """An event is a line of the party's log, as the engine reads it."""

    id: int
    # None for the GM's own lines.
    character: str | None
    who: str
    report: Report
    secret: bool = False
    undone: bool = False
    # Its number on a player's page.
    public_id: int = 0

    @property
    def combatant(self) -> str:
        """Return the id of the character or creature whose line it is."""
        return self.character or str(self.report.enemy or "")

    @property
    def is_critical(self) -> bool:
        """A spell's critical opens no worse a wound."""
        if self.report.blow:
            return self.report.blow.critical
        throws = self.report.throws if self.report.kind == "attack" else ()
        return any(throw.outcome == "critical" for throw in throws)

    @property
    def blow(self) -> Blow:
        """Return the hit that it holds. A line of the first release has only its damage."""
        report = self.report
        if report.blow and (report.blow.target or not self.character):
            return report.blow
        blow = report.blow or Blow(
            target=report.aimed_at,
            damage=report.damage,
            critical=self.is_critical,
            weapon="unknown",
            secret=self.secret,
        )
        return replace(blow, attacker=self.combatant)


@dataclass(frozen=True)
class Placement:
    """A placement is a character's place in this round, and how they came by it."""

    place: Place
    # This round's initiative rolls, undone ones too.
    rolls: int = 0
    may_wait: bool = False


@dataclass(frozen=True)
class FightProgress:
    """A fight's progress is the fight together with the events of its last two rounds."""

    fight: Fight | None = None
    # Those of this round and the one before, older hits that wait, and answers to requests.
    events: tuple[Event, ...] = ()
    # It tells this round from any other on a player's page, which must show no id of the log.
    round_token: str = ""

    def running(self) -> Fight:
        if not self.fight:
            raise IllegalMove("No fight is under way.")
        return self.fight

    @property
    def initiative_events(self) -> list[Event]:
        """Return this round's initiative rolls, placings by hand and waits."""
        since = self.running().since
        return [e for e in self.events if e.report.kind == "initiative" and e.id > since]

    def placement(self, character: str) -> Placement:
        fight = self.running()
        if character in fight.absent:
            return Placement("absent")
        own = [event for event in self.initiative_events if event.combatant == character]
        place: Place = "unrolled"
        for event in own:
            placed = event.report.place or place
            # A wait falls with the roll that allowed it.
            if not event.undone and (placed != "waiting" or place == "vanguard"):
                place = placed
        rolls = sum(bool(event.report.throws) for event in own)
        return Placement(place, rolls, may_wait=not self._why_not_wait(character, place))

    @property
    def unsettled(self) -> list[Event]:
        """Return the attacks that hit, and whose damage nobody has taken."""
        return [event for event in self.open_hits if event.report.leaves_a_hit_waiting]

    @property
    def open_hits(self) -> list[Event]:
        """Return those that wait, and those that landed in this turn and can still be answered."""
        in_effect = [event for event in self.events if not event.undone]
        answered = {event.report.answers for event in in_effect}

        def is_open(event: Event) -> bool:
            if event.report.leaves_a_hit_waiting:
                return bool(event.character or event.report.aimed_at)
            return bool(event.report.blow and self.fight and event.id > self.fight.turn_since)

        return [event for event in in_effect if event.id not in answered and is_open(event)]

    def hit(self, line: int) -> Event:
        if not (found := next((hit for hit in self.unsettled if hit.id == line), None)):
            raise IllegalMove(SETTLED)
        return found

    def open_hit(self, line: int) -> Event:
        if not (found := next((hit for hit in self.open_hits if hit.id == line), None)):
            raise IllegalMove(SETTLED)
        return found

    def hit_on(self, character: str, line: int, *, with_secrets: bool) -> Event:
        hit = self.hit(line)
        if hit.report.aimed_at != character or (hit.secret and not with_secrets):
            raise IllegalMove(SETTLED)
        return hit

    def wait(self, character: str) -> Move:
        if reason := self._why_not_wait(character, self.placement(character).place):
            raise IllegalMove(reason)
        lines, upshot = (WAITING_TOLD,), PLACE_NAMES["waiting"]
        return Move(Report("initiative", "Initiative", upshot, lines=lines, place="waiting"), {})

    def _why_not_wait(self, character: str, place: Place) -> str:
        fight = self.running()
        own = (e for e in self.events if e.character == character and e.id > fight.since)
        acted = (e.who for e in own if e.report.kind in _ACTIONS and not e.undone)
        return why_not_wait(fight.turn, place, next(acted, ""))

    # These names were released, and programs may use them.
    standing = placement
    placings = initiative_events


# These names were released, and programs may use them.
Course = FightProgress
Standing = Placement
