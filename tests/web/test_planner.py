import pytest

from characters.engine.entries import Award, Learn
from characters.engine.planning.goals import MOST_GOALS, ranked_slugs
from characters.files.eda.dossier import bundle_of
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.goals import add_goal
from characters.operations.history import record_entries
from tests import cast
from tests.web.forms import open_page, send


@pytest.fixture
def at(player, bjorn):
    return lambda path="": open_page(player, f"/characters/{bjorn.pk}/{path}")


@pytest.fixture
def record(owner, bjorn):
    return lambda *entries: record_entries(bjorn, Intent(owner), entries)


@pytest.fixture
def aiming(owner, bjorn, record):
    """Bjorn has 22 XP, and wants a tier 4 talent that is 95 away."""
    record(Award(xp=22))
    add_goal(bjorn, Intent(owner), "battle-plan")


def road(page):
    return [name.get_text() for name in page.html.select(".road strong")]


def test_a_goal_is_kept_and_the_sheet_shows_the_next_step(at):
    assert "No goals yet" in at("plan/").text
    assert not at().html.select("#next-step")
    plan = at("talents/battle-plan/").press("Make it a goal")
    assert road(plan)[-1] == "Battle Plan"
    shown = at().text_of("#next-step")
    assert "95 XP still needed" in shown
    assert f"Next: {road(plan)[0]}, in 5 more XP." in shown
    assert "Buy" not in shown


def test_one_click_buys_what_is_affordable_and_one_undo_takes_it_back(at, bjorn, aiming):
    before = road(at("plan/"))
    bought = at().press("Buy 3 steps for 20 XP")
    build = cast.reloaded(bjorn).build
    assert [owned.talent.name for owned in build.talents.values()][1:] == before[:3]
    assert "73 XP still needed" in bought.text
    bought.follow("Undo").press("Undo")
    build = cast.reloaded(bjorn).build
    assert (build.xp, list(build.talents)) == (22, ["tribal-ferocity"])


def test_the_preview_names_the_gains_and_buys_nothing_until_asked(at, bjorn, aiming):
    preview = at().follow("Preview")
    assert road(preview) == road(at("plan/"))[:3]
    assert [name for name in road(preview) if name not in preview.text_of("#preview")] == []
    assert cast.reloaded(bjorn).build.xp == 22
    preview.press("Buy for 20 XP")
    assert cast.reloaded(bjorn).build.xp == 2


def test_a_buy_sent_twice_counts_once(at, player, bjorn, record, aiming):
    form = at().form("Buy 3 steps")
    send(player, *form)
    record(Award(xp=100))
    assert "It counted once" in send(player, *form).text
    assert cast.reloaded(bjorn).build.xp == 102


def test_an_award_in_between_does_not_make_the_click_buy_more(at, bjorn, record, aiming):
    page = at()
    record(Award(xp=100))
    page.press("Buy 3 steps")
    assert cast.reloaded(bjorn).build.xp == 102


def test_a_stale_page_buys_nothing_and_offers_the_new_steps(at, bjorn, record, aiming):
    page = at()
    record(Learn(talent="merciless"))
    told = page.press("Buy 3 steps")
    assert "Your route has changed" in told.text
    assert cast.reloaded(bjorn).build.xp == 17
    told.press("Buy")
    assert cast.reloaded(bjorn).build.xp == 2


def test_with_no_goal_there_is_nothing_to_buy(at):
    assert "no step on your route" in at("do/route/").press("Buy").text


def test_a_swap_changes_one_step_and_keeps_the_price(at, aiming):
    before = road(at("plan/"))
    after = at("plan/").follow(f"Swap {before[0]}").press("Mountain Born")
    assert road(after) == ["Mountain Born", *before[1:]]
    assert "The cheapest route 95 XP" in after.text


def test_a_swap_that_no_longer_fits_is_refused(at, record, aiming):
    panel = at("plan/").follow("Swap")
    record(Learn(talent="mountain-born"))
    assert "no longer fits" in panel.press("Mountain Born").text


def test_a_reached_goal_says_so_and_comes_back_with_an_undo(at, record, aiming):
    record(Award(xp=73))
    done = at().press("Buy 9 steps for 95 XP")
    assert not done.html.select("#next-step")
    assert "Every goal is reached" in at("talents/").text
    done.follow("Undo").press("Undo")
    assert "You can afford the whole way" in at().text


def test_a_dropped_goal_can_be_taken_up_again(at, aiming):
    dropped = at("plan/").press("Drop Battle Plan")
    assert "No goals yet" in dropped.text
    assert "Battle Plan" in road(dropped.follow("Undo").press("Make it a goal"))


def test_an_unreachable_goal_says_why_and_the_others_keep_their_route(player, owner):
    bjorn = cast.stored(owner, cast.case("bjorn", {"other_heritages": False}))
    for goal in ("cursed-rebirth", "peak-vision"):
        add_goal(bjorn, Intent(owner), goal)
    for path in ("", "plan/"):
        text = open_page(player, f"/characters/{bjorn.pk}/{path}").text
        assert "Only for the Wanderer heritage" in text
        assert "15 XP still needed" in text


def test_goals_are_unowned_talents_up_to_a_limit(owner, bjorn):
    with pytest.raises(Refusal, match="Did you mean Berserk"):
        add_goal(bjorn, Intent(owner), "berzerk")
    with pytest.raises(Refusal, match="already have"):
        add_goal(bjorn, Intent(owner), "tribal-ferocity")
    *goals, extra = list(cast.BOOK.talents)[: MOST_GOALS + 1]
    for goal in goals:
        add_goal(bjorn, Intent(owner), goal)
    with pytest.raises(Refusal, match="Drop one first"):
        add_goal(bjorn, Intent(owner), extra)
    assert ranked_slugs(cast.reloaded(bjorn).state, "goal") == goals


def test_goals_and_swaps_travel_in_the_character_file(at, bjorn, aiming):
    shown = road(at("plan/").follow("Swap").press("Mountain Born"))
    read = read_character(write_character(bundle_of(Character.objects.get())), cast.BOOK)
    assert read.problems == ()
    assert [step.name for step in read.record.plan.route.steps] == shown


def test_a_stranger_cannot_change_goals(bjorn, stranger):
    sent = {"add": "berserk", "once": "1"}
    answer = cast.client_of(stranger).post(f"/characters/{bjorn.pk}/plan/goals/", sent)
    assert answer.status_code == 404


def test_the_next_step_is_offered_where_xp_is_recorded(at, aiming):
    assert "73 XP still needed. The route costs 95, and you have 22." in at("advance/").text
