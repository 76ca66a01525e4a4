"""The party changes while the GM types an award."""

import pytest

from characters.engine.stash.loot import read_loot
from characters.operations.acting import Intent
from characters.operations.parties.game_sessions import end_game_session, start_game_session
from characters.operations.parties.joining import withdraw
from characters.operations.parties.stash import drop_loot
from tests.cast import BOOK
from tests.parties.table import newcomer, sheet_of, tab
from tests.web.forms import send

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("included", [True, False])
def test_the_gm_is_told_who_joined_and_decides(party, runner, bjorn, included):
    typing = tab(runner, party, "awards")
    maren = newcomer(party)
    told = typing.press("Award", xp=3, note="The barrow")
    assert "Maren joined while you were writing" in told.text
    assert sheet_of(bjorn).xp == 0
    told.press("Award", **({"to": [bjorn.pk, maren.pk]} if included else {}))
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (3, 3 if included else 0)


def test_the_gm_is_told_who_left(party, runner, bjorn, maren):
    typing = tab(runner, party, "awards")
    withdraw(party, maren, Intent(maren.owner))
    told = typing.press("Award", xp=3)
    assert "Maren left while you were writing" in told.text
    told.press("Award")
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (3, 0)


def test_one_who_left_and_was_not_ticked_holds_nothing_up(party, runner, bjorn, maren):
    typing = tab(runner, party, "awards")
    withdraw(party, maren, Intent(maren.owner))
    typing.press("Award", xp=3, to=[bjorn.pk])
    assert sheet_of(bjorn).xp == 3


def test_an_award_sent_again_after_someone_joined_is_a_repeat(party, runner, bjorn):
    form = tab(runner, party, "awards").form("Award", xp=3)
    send(runner, *form)
    newcomer(party)
    assert "counted once" in send(runner, *form).text


@pytest.mark.parametrize("offered", ["", "[1]", '{"a": 1}', "{"])
def test_a_form_that_does_not_say_whom_it_listed_awards_those_ticked(party, runner, bjorn, offered):
    tab(runner, party, "awards").press("Award", xp=3, offered=offered)
    assert sheet_of(bjorn).xp == 3


def test_a_sessions_xp_waits_for_a_word_on_whoever_has_joined(party, runner, bjorn, gm):
    session = start_game_session(party, Intent(gm))
    end_game_session(party, Intent(gm), session.pk)
    choosing = tab(runner, party, "sessions")
    maren = newcomer(party)
    told = choosing.press("3 XP")
    assert ("Maren joined while you were choosing" in told.text, sheet_of(bjorn).xp) == (True, 0)
    told.press("3 XP")
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (3, 3)


def test_a_split_of_coin_waits_for_a_word_on_whoever_has_joined(party, runner, gm):
    drop_loot(party, Intent(gm), read_loot(BOOK, "10 sp"))
    choosing = tab(runner, party, "stash/split")
    newcomer(party)
    told = choosing.press("Split")
    assert "Maren joined while you were choosing" in told.text
    assert "10 sp to Bjorn" in told.press("Split").text
