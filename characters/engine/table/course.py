"""This module reads a fight's progress from the log: who acts when, and which hits are waiting.

None of it is stored, so undoing a roll undoes what followed from it.
"""

from dataclasses import dataclass

from characters.engine.play.moves import IllegalMove, Move, Place, Report
from characters.engine.play.rolls import PLACE_NAMES
from characters.engine.table.scene import Fight

_SETTLED = "That hit has been settled already."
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

    @property
    def is_critical(self) -> bool:
        """A spell's critical opens no worse a wound."""
        throws = self.report.throws if self.report.kind == "attack" else ()
        return any(throw.outcome == "critical" for throw in throws)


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
    # Those of this round and the one before, oldest first.
    events: tuple[Event, ...] = ()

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
        own = [event for event in self.initiative_events if event.character == character]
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
        in_effect = [event for event in self.events if not event.undone]
        answered = {event.report.answers for event in in_effect}
        hits = [event for event in in_effect if event.report.damage and event.id not in answered]
        return [hit for hit in hits if hit.character or hit.report.aimed_at]

    def hit(self, line: int) -> Event:
        if not (found := next((hit for hit in self.unsettled if hit.id == line), None)):
            raise IllegalMove(_SETTLED)
        return found

    def hit_on(self, character: str, line: int, *, with_secrets: bool) -> Event:
        hit = self.hit(line)
        if hit.report.aimed_at != character or (hit.secret and not with_secrets):
            raise IllegalMove(_SETTLED)
        return hit

    def wait(self, character: str) -> Move:
        if reason := self._why_not_wait(character, self.placement(character).place):
            raise IllegalMove(reason)
        told = "Acts in the Rearguard, and then regains a Reaction if one is spent."
        upshot = PLACE_NAMES["waiting"]
        return Move(Report("initiative", "Initiative", upshot, lines=(told,), place="waiting"), {})

    def _why_not_wait(self, character: str, place: Place) -> str:
        fight = self.running()
        if place != "vanguard" or fight.turn not in ("initiative", "vanguard"):
            return "Only the Vanguard can wait, and only before the enemies act."
        own = (e for e in self.events if e.character == character and e.id > fight.since)
        if acted := next((e for e in own if e.report.kind in _ACTIONS and not e.undone), None):
            return f"{acted.who} has acted this round, and waiting would give a second turn."
        return ""

    # These names were released, and programs may use them.
    standing = placement
    placings = initiative_events


# These names were released, and programs may use them.
Course = FightProgress
Standing = Placement
