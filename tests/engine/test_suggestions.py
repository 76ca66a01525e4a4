import pytest

from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.entries import Award
from characters.engine.mapping.suggestions import suggested_goals, suggestions
from characters.engine.planning.goals import ranking
from characters.engine.record import Record
from tests import cast


@pytest.mark.parametrize("name", ["bjorn", "maren", "ysolde"])
@pytest.mark.parametrize(("xp", "state", "short"), [(2, "open", 3), (100, "ready", 0)])
def test_what_is_suggested_is_in_reach_of_use_and_varied(name, xp, state, short):
    record = cast.case(name)
    record = cast.grown(record, Award(xp=xp - record.build.xp))
    found = suggestions(record)
    statuses = [record.talent_statuses[each.talent.slug] for each in found.next]
    assert [(status.state, status.idle) for status in statuses] == [(state, "")] * 4
    assert found.xp_short == short
    assert len({each.reason for each in found.next}) >= 3
    later = suggested_goals(record)
    assert {record.talent_statuses[each.talent.slug].state for each in later} == {"locked"}


def test_a_reason_is_true_of_this_character():
    def reasons(name):
        return {each.reason for each in suggestions(cast.case(name)).next}

    assert "More magic, for one who casts spells." in reasons("ysolde") - reasons("bjorn")
    assert "Helps your trained Survival." in reasons("bjorn") - reasons("ysolde")


def test_a_goal_comes_first_however_little_it_suits():
    bjorn = cast.case("bjorn")
    aiming = Record(bjorn.build, bjorn.state.after(ranking(bjorn.state, "goal", ["beauty"])))
    assert "beauty" not in [each.talent.slug for each in suggestions(bjorn).next]
    assert suggestions(aiming).next[0].talent.slug == "beauty"


def test_a_talent_of_a_trained_style_says_so():
    bjorn = cast.case("bjorn")
    aiming = Record(bjorn.build, bjorn.state.after(ranking(bjorn.state, "goal", ["swift-blade"])))
    assert suggestions(aiming).next[0].reason == "Made for your One-Handed style."


def test_a_draft_with_no_choices_yet_gets_suggestions():
    build = cast.case("bjorn").build
    assert suggestions(Record(Build(build.book, Choices(), build.options))).next
