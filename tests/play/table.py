"""Characters in play, and dice that show what a test tells them to. See `engine.making`."""

from characters.engine.entries import Gain
from characters.engine.play.attempts import RollOptions
from characters.engine.play.hits import Hit, take_hit
from characters.engine.play.rolls import make_roll
from characters.engine.record import Record
from characters.engine.state import State
from tests.engine.making import granted, made, then


def seated(*equipped, talents=(), entries=(), state=None, **choices):
    build = made(*granted(*talents), *entries, *(Gain(item=key) for key in equipped), **choices)
    return Record(build, State({f"equipped:{key}": 1 for key in equipped} | (state or {})))


def dice(*rolls):
    """A d100 that fails the test if it is thrown more often than this."""
    return iter(rolls).__next__


def after(record, move):
    return Record(then(record.build, *move.entries), record.state.after(move.differences))


def rolled(record, key, *rolls, **asking):
    return make_roll(record, key, RollOptions(**asking), dice(*rolls))


def struck(record, damage, *rolls, **hit):
    return take_hit(record, Hit(damage=damage, **hit), dice(*rolls))


def first(move):
    """The first throw, as target, kept roll, outcome and DoS."""
    throw = move.report.throws[0]
    return throw.target, throw.roll, throw.outcome, throw.dos
