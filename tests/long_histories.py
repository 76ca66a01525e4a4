"""Long histories that the engine accepted, for tests and benchmarks."""

from dataclasses import replace
from datetime import UTC, datetime

from characters.engine import entries as history
from characters.engine.advancement import quote
from characters.engine.record import Record
from characters.engine.state import State, counter
from tests.cast import case


def _ten_entries(number, place):
    """One is an undo, of goods or of a talent by turns, and two make custom items."""
    blade = history.CustomItem(name=f"Blade {number}", kind="weapon", styles=("one-handed",))
    first, second = f"own-blade-{number}", f"own-edge-{number}"
    talent = history.Learn(talent="focus")
    return [
        history.Award(xp=5, note="The frozen ford"),
        history.Coin(copper=300),
        history.Gain(item=first, custom=blade),
        history.Gain(item=second, custom=replace(blade, name=f"Edge {number}"), made_from=first),
        history.Buy(item="rations-1-day"),
        history.Use(item="rations-1-day"),
        history.Fumble(skill="stealth"),
        talent if number % 2 else history.Buy(item="bedroll"),
        history.Undo(entries=(place + 7,)),
        history.Sell(item=second, copper=10),
    ]


def long_record(entries):
    """Bjorn with about so many entries, and the counters that the site would have left."""
    bjorn = case("bjorn")
    build, at = bjorn.build.after(), datetime(2030, 1, 1, tzinfo=UTC)
    for number in range((entries - len(build.entries) - 1) // 10):
        for entry in _ten_entries(number, len(build.entries)):
            judged = quote(build, replace(entry, by="Player", at=at))
            assert judged.reasons == ()
            build.add(judged.entry)
    readied = {counter("equipped", key): 1 for key in build.custom_items}
    return Record(build, State({**bjorn.state.counters, **readied}), bjorn.persona)
