from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from characters.engine import entries as history
from characters.engine import review
from characters.engine.advancement import quote, quote_all, replay
from characters.engine.build import Build
from characters.engine.creation import NPC_FAULT
from characters.engine.record import Record
from characters.engine.state import State
from characters.engine.transcribing.catching_up import advances_to_match, belongings_to_match
from characters.engine.transcribing.history import transcribe
from rules.effects import Add
from rules.switches import Switches
from tests.cast import BOOK
from tests.engine.making import changed, learn, made
from tests.histories import any_choices, any_entry, any_switches

ATTRIBUTES = {"str": 71, "agi": 65, "log": 60, "ins": 40, "cha": 60, "con": 65}
BJORN = {
    "name": "Bjorn",
    "heritage": "clansman",
    "xp": "25",
    **{f"attribute-{slug}": str(score) for slug, score in ATTRIBUTES.items()},
    **{f"trained-{s}": "on" for s in ("athletics", "history", "perception", "one-handed")},
    "score-one-handed": "74",
    "score-stealth": "33",
    "talents": "berserk, Tribal Ferocity",
    "gear": "Hand axe, Rations x5",
    "coin": "16",
}


def bjorn(changes=(), book=BOOK, **switches):
    return transcribe(book, Switches(**switches), BJORN | dict(changes))


def said(result):
    return {note.field: note.message for note in result.notes}


def faults_on_replay(build):
    return replay(build.book, build.origin, build.options, build.entries)[1]


def gear_line(possession):
    item, remarks = possession.item, ["worn" if possession.equipped else "stowed"]
    if possession.is_memento:
        return f"{item.name} (memento, {remarks[0]})"
    if not possession.is_custom:
        return f"{possession.units} × {item.piece} ({remarks[0]})"
    if item.kind == "weapon":
        remarks += [*item.styles, f"damage {item.damage}"]
    elif item.kind != "gear":
        remarks += [item.kind, f"defense {item.defense}"]
    return f'{possession.units} × "{item.name}" ({", ".join(remarks)})'


def on_paper(sheet, rng):
    """A sheet as its player would type it, with its lists in any order."""
    talents = [line.talent.name + f" ({line.choice})" * bool(line.choice) for line in sheet.talents]
    gear = [gear_line(possession) for possession in sheet.gear]
    return {
        "name": "Anyone",
        "heritage": sheet.heritage.name,
        "xp": str(sheet.xp_earned),
        "unspent": str(sheet.xp),
        "coin": f"{sheet.copper} cp",
        "talents": "\n".join(rng.sample(talents, len(talents))),
        "gear": "\n".join(rng.sample(gear, len(gear))),
        **{f"attribute-{slug}": str(line.score) for slug, line in sheet.attributes.items()},
        **{f"score-{slug}": str(line.score) for slug, line in sheet.trainable.items()},
        **{f"trained-{line.skill.slug}": "on" for line in sheet.trained},
    }


def what_paper_shows(sheet):
    return (
        {slug: line.score.value for slug, line in sheet.attributes.items()},
        {slug: (line.score.value, line.trained) for slug, line in sheet.trainable.items()},
        [(line.talent.slug, line.choice) for line in sheet.talents],
        sorted((p.item.name, p.item.kind, p.is_memento, p.units, p.equipped) for p in sheet.gear),
        sorted(
            (a.weapon.name, a.style.slug, a.target.value, a.damage.value if a.damage else 0)
            for a in sheet.attacks
        ),
        (sheet.vitals.max_hp.value, sheet.defense.total.value, sheet.copper, sheet.xp_earned),
    )


def as_paper_can_tell(custom, place):
    """Paper has a weapon's styles and damage and armor's Defense, and no item's other rules."""
    figures = {
        "weapon": {"styles": custom.styles, "damage": custom.damage or 0},
        "gear": {},
    }.get(custom.kind, {"defense": custom.defense})
    return history.CustomItem(name=f"{custom.name} no. {place}", kind=custom.kind, **figures)


def played_on(rng, build, tries, without=()):
    """The career goes on without the GM's exceptions, and the memento is never given up."""
    build = build.after()
    for _ in range(tries):
        entry = any_entry(rng, build, switching=False)
        if rng.random() < 0.15:
            entry = history.Learn(talent="jack-of-all-trades")
        if custom := getattr(entry, "custom", None):
            entry = replace(entry, custom=as_paper_can_tell(custom, len(build.entries)))
        is_untold = isinstance(entry, (history.Grant, history.Adjust, *without))
        if is_untold or getattr(entry, "item", "") == "memento":
            continue
        if (judged := quote(build, entry)).allowed:
            build.add(judged.entry)
    return build


def legal_career(rng):
    """Some of the gear is worn."""
    build = played_on(rng, Build(BOOK, any_choices(rng), any_switches(rng)), 90)
    keys = ("memento", *build.units)
    return Record(build, State({f"equipped:{key}": rng.randint(0, 1) for key in keys}))


@pytest.mark.parametrize("seed", range(40))
def test_the_sheet_of_any_legal_career_comes_back_the_same(seed):
    career = legal_career(rng := Random(seed))
    result = transcribe(BOOK, career.build.switches, on_paper(career.sheet, rng))
    assert result.problems == []
    assert faults_on_replay(result.record.build) == []
    assert what_paper_shows(result.record.sheet) == what_paper_shows(career.sheet)
    # Points that the cap or a lift hides on paper are not bought again, which leaves more XP.
    sheet, hidden = result.record.sheet, "unspent" in said(result)
    assert sheet.xp > career.sheet.xp if hidden else sheet.xp == career.sheet.xp
    assert not hidden or can_hide_points(career)


def can_hide_points(career):
    capped = (line.score.value >= (career.build.score_cap or 999) for line in career.sheet.trained)
    return "jack-of-all-trades" in career.build.talents or any(capped)


@pytest.mark.parametrize("seed", range(20))
def test_a_later_sheet_brings_any_career_level_with_it_once(seed):
    rng = Random(seed)
    before = played_on(rng, Build(BOOK, any_choices(rng), any_switches(rng)), 40)
    later = played_on(rng, before, 50, without=(history.Undo, history.Rechoose, history.Award))
    later.add(history.Award(xp=7))
    paper = transcribe(BOOK, later.switches, on_paper(Record(later).sheet, rng)).record
    entries = [
        *belongings_to_match(Record(before), paper),
        *advances_to_match(Record(before), paper),
    ]
    level, quotes = quote_all(before, entries)
    assert [reason for judged in quotes for reason in judged.reasons] == []
    assert what_paper_shows(Record(level).sheet) == what_paper_shows(Record(later).sheet)
    assert (
        belongings_to_match(Record(level), paper) == advances_to_match(Record(level), paper) == []
    )


@pytest.mark.parametrize(
    "typed",
    [
        "T1: Tribal Ferocity, tier 1 - Berserk",
        "Tribal Ferocity and Berserk",
        "tribal ferocity/bersek",
    ],
)
def test_talents_are_read_with_their_tiers_or_run_together(typed):
    result = bjorn({"talents": typed})
    assert (result.problems, set(result.record.build.talents)) == (
        [],
        {"tribal-ferocity", "berserk"},
    )


def test_a_casters_spells_among_the_talents_are_no_problem():
    result = bjorn({"talents": "Tribal Ferocity, Spell Craft, Blight, veil of blood"})
    [note] = result.notes
    assert (note.rule, note.message.startswith("Spells and rituals")) == (None, True)


def test_a_choice_needs_no_brackets():
    build = bjorn({"talents": "Berserk, weapon spec hand axe"}).record.build
    assert build.talents["weapon-spec"].choice == "hand-axe"


def test_coin_among_the_gear_goes_into_the_purse():
    result = bjorn({"gear": "2 gp, 5 silver coins, 3 silver spoons"})
    sheet = result.record.sheet
    assert (sheet.copper, [p.item.name for p in sheet.gear]) == (22100, ["silver spoons"])
    assert "“2 gp” is added to the purse." in [note.message for note in result.notes]


def test_the_history_is_the_cheapest_and_the_lineage_follows_from_the_attributes():
    result = bjorn()
    build = result.record.build
    assert (result.notes, faults_on_replay(build)) == ((), [])
    assert (build.choices.lineage, build.xp_earned, build.xp_spent) == ("a", 25, 18)
    assert (build.bought, build.fumbles) == (Counter({"one-handed": 3}), Counter(stealth=1))
    assert (build.copper, build.start.from_paper) == (1600, len(build.entries))


@pytest.mark.parametrize(
    ("typed", "bought", "fumbles"),
    [({"xp": "16"}, 1, 2), ({"unspent": "8"}, 2, 1), ({"fumbles-one-handed": "3"}, 0, 3)],
)
def test_points_are_bought_while_the_xp_lasts(typed, bought, fumbles):
    build = bjorn(typed).record.build
    assert (build.bought["one-handed"], build.fumbles["one-handed"]) == (bought, fumbles)


def test_xp_that_is_left_empty_is_what_the_sheet_takes():
    result = bjorn({"xp": "", "unspent": "4"})
    assert (result.record.sheet.xp, said(result)) == (
        4,
        {"xp": "Left empty, this is taken to be 22."},
    )


@pytest.mark.parametrize("fumbles", [0, 1, 6])
def test_a_lift_that_rests_on_a_trained_skill_is_explained(fumbles):
    talents = learn("berserk", "beauty", "jack-of-all-trades")
    build = made(*talents, *[history.Fumble(skill="perception")] * fumbles, xp=60, lineage="b")
    sheet = Record(build).sheet
    result = transcribe(BOOK, Switches(), on_paper(sheet, Random(0)))
    assert what_paper_shows(result.record.sheet) == what_paper_shows(sheet)


@pytest.mark.parametrize(
    ("typed", "field", "rule", "words"),
    [
        ({"attribute-ins": "35"}, "attribute-ins", "creation", "The nearest is 40."),
        ({"score-stealth": "20"}, "score-stealth", "creation", "half of AGI. The nearest is 32."),
        ({"score-survival": "32"}, "score-survival", "creation", "every Clansman is trained"),
        ({"score-history": "120"}, "score-history", "cap", "the cap is 100"),
        ({"xp": "10"}, "xp", "xp", "at least 15 XP: 10 for attributes and 5 for talents"),
        ({"talents": "Berserk, Tribble Force"}, "talents", "unknown", "mean Tribal Ferocity?"),
        ({"talents": "Berserk, Slayer's Fury"}, "talents", "pyramid", "second tier 1 talent"),
        ({"talents": ""}, "talents", "creation", "tier 1 Clansman talent"),
        ({"trained-history": ""}, "skills", "creation", "Tick 1 more skill."),
        ({"trained-one-handed": ""}, "styles", "creation", "Tick a combat style."),
        ({"heritage": "Viking"}, "heritage", "unknown", "no heritage “Viking”"),
        ({"name": " "}, "name", "creation", "name"),
        ({"xp": "7/25"}, "xp", "unreadable", "the total earned alone"),
        ({"coin": "-3"}, "coin", "coin", "The nearest is 0."),
        ({"coin": "1,200"}, "coin", "unreadable", "thousands"),
        ({"attribute-str": "7l"}, "attribute-str", "unreadable", "“7l” is unclear"),
    ],
)
def test_what_cannot_be_is_said_beside_its_field(typed, field, rule, words):
    [problem] = bjorn(typed).problems
    assert (problem.field, problem.rule) == (field, rule)
    assert words in problem.message


def test_a_lineage_that_does_not_fit_is_told_which_does():
    assert said(bjorn({"lineage": "e"}))["lineage"].startswith("These attributes fit Lineage A")


def test_guesses_and_differing_figures_are_told_and_break_no_rule():
    result = bjorn({"talents": "Tribal Ferocity, Bersek", "max_hp": "70", "speed": "6 m"})
    assert result.problems == []
    assert said(result) == {
        "talents": "“Bersek” is read as Berserk.",
        "max_hp": "The sheet says 70, and the rules give 65.",
    }


def test_gear_is_gained_worn_and_made_up_as_typed():
    gear = "Leather, Chain mail (stowed), Carved bone token, Rapier (Finesse, damage 5), 2 combs"
    sheet = bjorn({"gear": gear}).record.sheet
    assert {p.id: (p.units, p.equipped) for p in sheet.gear} == {
        "memento": (1, False),
        "leather": (1, True),
        "chain-mail": (1, False),
        "own-rapier": (1, True),
        "own-combs": (2, False),
    }
    rapier = next(attack for attack in sheet.attacks if attack.weapon.name == "Rapier")
    assert (rapier.style.slug, rapier.damage.value, sheet.copper) == ("finesse", 5, 1600)


def test_pools_and_ailments_come_in_and_leave_the_typed_scores_lasting():
    result = bjorn({"hp": "58/65", "ailments": "Exhausted 2, Broken ribs (treated)"})
    sheet = result.record.sheet
    assert (result.notes, sheet.vitals.hp) == ((), 58)
    assert [(a.name, a.treated) for a in sheet.ailments] == [
        ("Exhaustion 2", False),
        ("Broken Ribs", True),
    ]


def test_house_rules_and_a_homebrew_bonus_are_counted():
    book = changed("talents", "berserk", effects=(Add(targets=("attribute:str",), amount=1),))
    result = bjorn({"score-history": "110", "xp": "70"}, book, score_cap=None, starting_xp=20)
    build = result.record.build
    assert (result.notes, build.raised["str"], build.bought["history"]) == ((), 0, 50)
    assert (build.start.xp, build.xp_earned) == (20, 70)


def test_the_review_sums_up_paper_in_one_line_and_lists_what_came_after():
    record = bjorn().record
    later = replace(record, build=record.build.after(history.Award(xp=3)))
    found = review.findings(later, Switches(), ())
    assert found.keys() == {review.FROM_PAPER, review.OWN_XP}
    [line] = found[review.FROM_PAPER]
    assert line.startswith("25 XP earned, 18 spent, 1 fumble point, 2 items worth ")
    assert line.endswith("a purse of 16 sp")


def test_the_mark_of_paper_hides_no_exception_and_no_odd_price():
    build = bjorn().record.build
    slipped = [history.Grant(talent="durable"), history.Learn(talent="beauty", paid=0)]
    entries = [replace(build.start, from_paper=99), *build.entries[1:], *slipped]
    found = review.findings(Record(Build(BOOK, build.origin, None, entries)), Switches(), ())
    assert found.keys() == {review.FROM_PAPER, review.OWN_EXCEPTIONS, review.PRICES}


OGRE = {
    "npc": "on",
    "name": "Ogre",
    **{f"attribute-{slug}": "20" for slug in ATTRIBUTES},
    "attribute-str": "140",
    "trained-unarmed": "on",
    "score-unarmed": "55",
    "talent-cursed-rebirth": "on",
    "max_hp": "300",
}


def test_an_npc_has_any_scores_and_talents_and_no_fault():
    result = transcribe(BOOK, Switches(), OGRE)
    sheet = result.record.sheet
    assert (result.notes, sheet.faults, sheet.exceptions, sheet.is_npc) == ((), [], [], True)
    scores = (sheet.attributes["str"].score, sheet.styles["unarmed"].score, sheet.vitals.max_hp)
    assert [score.value for score in scores] == [140, 55, 300]
    assert [line.talent.slug for line in sheet.talents] == ["cursed-rebirth"]
    assert review.findings(result.record, Switches(), ()).keys() == {review.NPC}


def test_an_npc_is_no_legal_character_even_without_its_mark():
    build = bjorn({"npc": "on", "lineage": "a"}).record.build
    assert faults_on_replay(build) == [NPC_FAULT]
    assert not quote(build, history.Undo(entries=(0,))).allowed
    entries = [replace(build.start, npc=False), *build.entries[1:]]
    assert Record(Build(BOOK, build.origin, None, entries)).sheet.faults
