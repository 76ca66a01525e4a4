from collections import Counter
from contextlib import suppress
from dataclasses import fields, replace
from random import Random
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from characters.engine import entries as history
from characters.engine.advancement import quote, quote_all, replay
from characters.engine.build import Build
from characters.engine.creation import with_opening
from characters.engine.entries import ENTRY, Rechoose, Undo
from characters.engine.revising import clearing_the_way, undo_with_dependents
from characters.engine.sheet import derive
from characters.engine.state import State
from characters.engine.telling import history_lines, tell
from tests.cast import BOOK
from tests.histories import any_build, any_choices, any_entry, any_record, builds, dice


def assert_lawful(build):
    """Judge a history from its entries alone, with none of the engine's totals or rules."""
    undone = {p for entry in build.entries if entry.do == "undo" for p in entry.entries}
    kept = [entry for place, entry in enumerate(build.entries) if place not in undone]

    def all_of(*kinds):
        return [entry for entry in kept if entry.do in kinds]

    choices = [build.origin, *(entry.choices for entry in all_of("rechoose"))][-1]
    heritage, switches = BOOK.heritages[choices.heritage], build.options
    talents = [BOOK.talents[s] for s in (choices.talent, *(e.talent for e in all_of("learn")))]
    trained = [*heritage.skills, *choices.skills, choices.style]
    trained += [entry.skill for entry in all_of("unlock")]
    assert len({talent.slug for talent in talents}) == len(talents)
    assert len(set(trained)) == len(trained)
    assert {entry.skill for entry in all_of("train")} <= set(trained)

    tiers = Counter(talent.tier for talent in talents)
    assert all(tiers[tier] < tiers[tier - 1] for tier in tiers if tier > 1)

    def is_open(tag, tier):
        if tag in BOOK.styles:
            return tag in trained
        on_path = tier == 1 or any(tag in t.tags and t.tier == tier - 1 for t in talents)
        if tag == "general":
            return on_path or not switches.general_is_tag
        return on_path and (switches.other_heritages or tag == heritage.slug)

    assert all(any(is_open(tag, t.tier) for tag in t.tags) for t in talents)
    if BOOK.talents["sirens-call"] in talents:
        raised = sum(entry.points for entry in all_of("raise") if entry.attribute == "cha")
        assert BOOK.lineages[choices.lineage].attributes["cha"] + raised >= 60

    xp = switches.starting_xp + sum(entry.xp for entry in all_of("award"))
    xp -= 5 * sum(talent.tier for talent in talents[1:]) + 5 * len(all_of("unlock"))
    xp -= sum(e.points * (10 if e.do == "raise" else 1) for e in all_of("raise", "train"))
    assert build.xp == xp >= 0

    copper = 100 * (heritage.silver + switches.extra_silver)
    copper += sum(e.copper for e in all_of("coin", "sell")) - sum(e.paid for e in all_of("buy"))
    assert build.copper == copper >= 0

    units = Counter()
    for entry in all_of("buy", "gain", "sell", "use", "drop"):
        units[entry.item] += entry.units if entry.do in ("buy", "gain") else -entry.units
    assert all(count >= 0 for item, count in units.items() if item != "memento")


def test_the_generator_reaches_every_kind_of_entry_and_the_top_of_the_pyramid():
    found = [any_build(Random(seed)) for seed in range(40)]
    kinds = {type(entry) for build in found for entry in build.entries}
    assert kinds == set(get_args(history.Entry)) - {history.Start}
    assert any(build.pyramid[3] for build in found)


@given(builds(switching=False))
def test_no_accepted_history_breaks_the_pyramid_a_path_or_a_balance(build):
    step = Build(BOOK, build.origin, build.options)
    for entry in build.entries:
        step.add(entry)
        assert_lawful(step)
    assert derive(build).faults == []


@given(dice())
def test_after_a_switch_no_accepted_entry_adds_a_fault(rng):
    build = any_build(rng, 40)
    for _ in range(10):
        judged = quote(build, any_entry(rng, build, switching=False))
        if judged.allowed:
            before, build = build, build.after(judged.entry)
            had, has = ({(f.rule, f.subject) for f in derive(b).faults} for b in (before, build))
            assert has <= had
            assert min(build.xp, build.copper) >= 0


@given(dice())
def test_undo_restores_the_sheet_exactly(rng):
    record = any_record(rng, 40, switching=False)
    build = record.build
    for _ in range(5):
        if (judged := quote(build, any_entry(rng, build))).allowed and judged.entry.do != "undo":
            back, quotes = quote_all(build, [judged.entry, Undo(entries=(len(build.entries),))])
            assert quotes[1].allowed
            assert derive(back, record.state, record.persona) == record.sheet


@given(builds())
def test_what_was_accepted_replays_with_no_problem(build):
    for entries in (build.entries, with_opening(build)):
        read = [ENTRY.validate_json(ENTRY.dump_json(entry)) for entry in entries]
        again, problems = replay(BOOK, build.origin, build.options, read)
        assert problems == []
        assert [f.message for f in derive(again).faults] == [
            f.message for f in derive(build).faults
        ]
        assert replace(derive(again), faults=[]) == replace(derive(build), faults=[])


@given(builds())
def test_the_history_ends_on_the_sheets_balances(build):
    lines = history_lines(build)
    assert all(line.xp >= 0 and line.copper >= 0 for line in lines)
    assert (lines[-1].xp, lines[-1].copper) == (build.xp, build.copper)


@given(dice())
def test_any_entry_can_be_undone_with_what_rests_on_it(rng):
    build = any_build(rng, switching=False)
    place, _ = rng.choice(list(build.standing()))
    undo = undo_with_dependents(build, [place])
    assert place in undo.entries
    assert_lawful(build.after(undo))


@given(dice())
def test_the_way_can_be_cleared_to_any_legal_choices(rng):
    build, choices = any_build(rng, switching=False), any_choices(rng)
    after, quotes = quote_all(build, clearing_the_way(build, Rechoose(choices=choices)))
    assert all(judged.allowed for judged in quotes)
    assert after.choices == choices
    assert_lawful(after)


HOSTILE = st.sampled_from(
    [
        *(-(10**30), -1, 0, 1, 1000, 100_000, 10**9, 10**30, None, True, 1.5),
        *("", " ", "\0", "memento", "fist", "str", "general", "attribute:", "skill:x", "x" * 999),
        *((), (0, 0), (-1,), (19_999,), ("",), ("shields", "shields")),
    ]
)


def spoiled(data, value):
    """The entry, or the choices or item inside it, with one field replaced."""
    # A time comes from the clock or from a file's parser, and no form has one.
    names = [f.name for f in fields(value) if f.name not in ("do", "at")]
    name = data.draw(st.sampled_from(names))
    if name in ("choices", "custom", "options") and (inner := getattr(value, name)):
        return replace(value, **{name: spoiled(data, inner)})
    return replace(value, **{name: data.draw(HOSTILE)})


@settings(max_examples=150)
@given(dice(), st.data())
def test_hostile_values_are_judged_and_never_raise(rng, data):
    build = any_build(rng, 15)
    for _ in range(12):
        entry = spoiled(data, any_entry(rng, build))
        judged = quote(build, entry)
        if judged.allowed:
            # Pydantic warns of a 0 or 1 where a flag belongs. It must still read back the same.
            written = ENTRY.dump_json(judged.entry, warnings=False)
            assert ENTRY.validate_json(written) == judged.entry
        # What a file's reader lets through is counted even when it is refused.
        with suppress(ValidationError):
            build, _ = quote_all(build, [ENTRY.validate_python(entry)])
    sheet = derive(build, State({f"equipped:{key}": 1 for key in build.units}))
    assert all(tell(build, entry) for entry in build.entries)
    assert history_lines(build)[-1].xp == sheet.xp if build.entries else not history_lines(build)
