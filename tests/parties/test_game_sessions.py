"""Game sessions start and end by a GM's word or by themselves, and can be undone."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import DateTimeField, F

from characters.engine import entries as history
from characters.engine.table import clocks, rounds
from characters.engine.table.scene import Clock
from characters.models import Action, GameSession, LogLine
from characters.operations.acting import Intent
from characters.operations.goals import add_goal
from characters.operations.parties.awards import award
from characters.operations.parties.judging import edit_note
from characters.queries.game_sessions import game_sessions_of
from tests import cast
from tests.parties.table import fresh, sheet_of, tab, write
from tests.printing.reading import text_of
from tests.table.running import Gm, rolls
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


@pytest.fixture
def wait():
    """Time passes, as all that has been stored moves back."""

    def move_back(**span):
        for model in GameSession, LogLine, Action:
            times = [f.name for f in model._meta.fields if isinstance(f, DateTimeField)]
            model.objects.update(**{name: F(name) - timedelta(**span) for name in times})

    return move_back


def both_roll(*characters):
    for character in characters:
        rolls(fresh(character), "skill:athletics", 12)


def give_xp(party, gm, character, xp):
    award(party, Intent(gm), [character.pk], [history.Award(xp=xp)])


def running(party):
    return [session.end is None for session in game_sessions_of(party)]


def test_a_gm_starts_names_and_ends_one_and_the_party_page_shows_it(party, runner, player, bjorn):
    assert "Session 1 has started." in tab(runner, party).press("Start a session").text
    assert "Session 1 is under way" in tab(player, party).text_of("#sessions")
    write(bjorn, history.Award(xp=4))
    writing = tab(runner, party, "sessions").follow("Write")
    writing.press("Save", name="The <ford>", text="It **rained**.")
    assert "The <ford> has ended." in tab(runner, party).press("End the session").text
    shown = tab(player, party)
    assert "Last time: The <ford>" in shown.text
    assert shown.text_of("#sessions .prose strong") == "rained"
    assert shown.text_of(".recap p") == "Bjorn earned 4 XP."
    lines = shown.follow("Copy as text").html.select_one("code").get_text().splitlines()
    assert lines[0] == "**The <ford>**"
    assert lines[2:] == ["", "It **rained**.", "", "**XP and learning**", "- Bjorn earned 4 XP."]
    printed = player.get(shown.html.select_one("a[href$='recap.pdf']")["href"]).content
    assert "Bjorn earned 4 XP." in text_of(printed)


def test_looking_a_lone_roller_and_secret_preparation_start_none(party, gm, runner, bjorn):
    assert "writes itself" in tab(runner, party, "sessions").text
    both_roll(bjorn, bjorn)
    Gm(party, gm).wolves(secret=True)
    Gm(party, gm).call(clocks.add, Clock(name="Tide", segments=4))
    assert not GameSession.objects.exists()


def test_play_starts_one_and_a_long_pause_ends_it(party, gm, player, bjorn, maren, wait):
    write(bjorn, history.Award(xp=1))
    both_roll(bjorn, maren)
    wait(hours=5)
    both_roll(bjorn)
    wait(hours=5)
    write(bjorn, history.Award(xp=2))
    assert running(party) == [True]
    wait(hours=2)
    page = tab(player, party, "sessions")
    assert (running(party), page.text_of(".recap p")) == ([False], "Bjorn earned 3 XP.")
    assert "5 hours" in page.text_of("#recap .facts")
    give_xp(party, gm, bjorn, 7)
    assert tab(player, party).text_of(".recap div:last-child") == "Afterwards Bjorn earned 7 XP."
    wait(days=7)
    Gm(party, gm).call(rounds.start)
    assert running(party) == [True, False]
    assert "XP" not in tab(player, party, "sessions").text_of(".recap")


def test_play_straight_after_an_end_is_the_next_session_from_its_first_line(party, gm, runner):
    tab(runner, party).press("Start a session").press("End the session")
    (table := Gm(party, gm)).call(rounds.start, "One more")
    assert running(party) == [False]
    table.advance(10)
    assert "One more." in tab(runner, party, "sessions").text_of(".recap")
    assert (running(party), tab(runner, party).text_of(".recap")) == ([True, False], "")


def test_an_evenings_xp_stays_in_its_recap_when_play_goes_on(party, runner, bjorn, maren):
    both_roll(bjorn, maren)
    ended = tab(runner, party, "sessions").press("End the session").press("3 XP")
    both_roll(bjorn, maren)
    latest, first = game_sessions_of(party)
    assert (
        "earned 3 XP"
        in open_page(runner, f"{ended.path.split('sessions/')[0]}sessions/{first.pk}/").text
    )
    assert (latest.end, "earned" in tab(runner, party, "sessions").text) == (None, False)


def test_each_form_sent_twice_counts_once(party, runner, bjorn):
    stale = tab(runner, party)
    for button in "Start a session", "End the session", "3 XP":
        form = tab(runner, party, "sessions").form(button)
        for _ in range(2):
            send(runner, *form)
        if button == "Start a session":
            assert "under way already" in stale.press(button).text
    assert (running(party), sheet_of(bjorn).xp) == ([False], 3)


def test_the_start_and_the_end_are_undone(party, runner, wait):
    started = tab(runner, party).press("Start a session")
    ended = tab(runner, party).press("End the session")
    undo_end = ended.follow("Undo")
    assert "Session 1 goes on." in undo_end.press("Undo the end").text
    assert running(party) == [True]
    wait(days=2)
    assert "only within a day" in open_page(runner, undo_end.path).press("Undo the end").text
    tab(runner, party, "sessions").follow("Write").press("Save", text="Kept")
    assert "Clear them first" in started.follow("Undo").press("Undo the start").text
    tab(runner, party, "sessions").follow("Write").press("Save", text="")
    started.follow("Undo").press("Undo the start")
    assert running(party) == []
    assert "has been removed" in open_page(runner, ended.path).text


def test_two_gms_never_overwrite_each_others_words(party, runner):
    page = tab(runner, party, "sessions").press("Start a session")
    first, second = page.follow("Write"), page.follow("Write")
    first.press("Save", text="Mine")
    clash = second.press("Save", text="Theirs")
    assert (clash.status, GameSession.objects.get().text) == (422, "Mine")
    assert "Theirs" in clash.text_of("textarea")


def test_the_end_offers_xp_once_and_names_who_can_afford_a_goal(party, runner, bjorn, maren, wait):
    add_goal(bjorn, Intent(bjorn.owner), "durable")
    price = cast.reloaded(bjorn).plan.route.xp
    write(bjorn, history.Award(xp=price - 3))
    offer = tab(runner, party).press("Start a session").press("End the session")
    assert "Bjorn is 3 XP short of Durable." in offer.text_of("#offer")
    assert "Tick at least one" in offer.press("3 XP", to=[]).text
    wait(days=3)
    given = offer.press("3 XP")
    assert given.text_of("#offer") == "Goals Bjorn has enough XP for Durable."
    assert "XP and learning Everyone earned 3 XP (Session 1)." in given.text_of(".recap")
    assert "no longer on offer" in offer.press("4 XP").text
    assert "Durable" not in tab(cast.client_of(maren.owner), party, "sessions").text
    given.follow("Undo").press("Undo")
    tab(runner, party, "sessions").press("2 XP", to=[maren.pk])
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp, running(party)) == (price - 3, 2, [False])


def test_starting_and_ending_tell_open_pages(party, runner):
    revisions = set()
    for button in "Start a session", "End the session":
        revisions.add(tab(runner, party).html.select_one("#poll")["data-poll"])
        tab(runner, party).press(button)
    assert len(revisions | {tab(runner, party).html.select_one("#poll")["data-poll"]}) == 3


def test_the_date_is_the_readers(party, runner):
    tab(runner, party).press("Start a session")
    GameSession.objects.update(started_at="2031-01-02T01:00Z")
    runner.cookies["eda_time_zone"] = "America/Chicago"
    assert "Wednesday 1 January 2031" in tab(runner, party, "sessions").text


def test_an_upgrade_finds_the_sessions_that_play_would_have_started(party, gm, bjorn, maren, wait):
    for play, hours in (
        (lambda: both_roll(bjorn, maren), 3),
        (lambda: give_xp(party, gm, bjorn, 1), 12),
        (lambda: give_xp(party, gm, bjorn, 2), 72),
        (lambda: both_roll(bjorn), 72),
        (lambda: Gm(party, gm).call(rounds.start), 72),
    ):
        play()
        wait(hours=hours)
    live = game_sessions_of(party)
    GameSession.objects.all().delete()
    import_module("characters.migrations.0025_past_game_sessions").mark_off_past_play(apps, None)
    assert len(live) == 2
    for found, own in zip(game_sessions_of(party), live, strict=True):
        assert abs(found.started_at - own.started_at) + abs(found.end - own.end) < timedelta(
            minutes=1
        )


def test_the_notes_are_read_and_written_from_the_table(party, gm, runner, player):
    edit_note(party, None, Intent(gm), "", "The *ferryman* lies")
    link = tab(runner, party, "table").html.select_one("#notes a")["href"]
    panel = open_page(runner, link)
    assert panel.text_of(".prose em") == "ferryman"
    panel.follow("Write about Bjorn").press("Save", text="Owes a debt")
    assert "Owes a debt" in open_page(runner, link).text
    assert link not in str(tab(player, party, "table").html)
