from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.record import Record
from characters.engine.review import findings
from characters.operations.acting import Intent
from characters.operations.parties.awards import award, undo_award
from characters.operations.parties.founding import found_party
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.joining import withdraw
from rules.switches import Switches
from tests import cast
from tests.parties.table import bring, tab, write
from tests.web.forms import open_page


def card(runner, party, character):
    return tab(runner, party, "review").text_of(f"#review-{character.pk}")


def test_a_sheet_by_the_book_is_legal_with_nothing_to_ask(party, runner, maren):
    shown = card(runner, party, maren)
    assert "Legal Not yet reviewed" in shown
    assert "Nothing to ask the player about" in shown


def test_each_kind_of_concern_is_listed():
    record = cast.grown(
        cast.case("maren"),
        history.Award(xp=30, note="Rats"),
        history.Coin(copper=900),
        history.Gain(item="great-axe"),
        history.Raise(attribute="str", paid=1),
        history.Train(skill="tracking", points=3),
        history.Buy(item="dagger", paid=1),
        history.Buy(item="torch-x3", units=300, paid=10),
        history.Fumble(skill="stealth"),
        history.Fumble(skill="stealth"),
        history.Adjust(target="hp", amount=9),
    )
    found = findings(record, Switches(), vouched=())
    assert found["Unmet requirements"][0].startswith("Great Axe needs STR")
    assert found["Self-awarded XP"] == ["Earned 30 XP: “Rats”"]
    assert found["Self-awarded coin and items"] == ["Gained 9 sp", "Got Great Axe"]
    assert found["Fumble points"] == ["Stealth +2"]
    assert found["Exceptions on the player's own word"] == ["Adjusted HP by +9"]
    assert [line.partition(" for")[0] for line in found["Prices that differ from the book's"]] == [
        "Raised STR by 1",
        "Bought Dagger",
        "Bought Torch ×300",
    ]


def test_a_richer_start_than_the_partys_is_listed(party, runner, stranger):
    rich = cast.case("maren", {"starting_xp": 40, "extra_silver": 100})
    shown = card(runner, party, bring(party, cast.stored(stranger, rich)))
    assert "Set out with 40 XP, where this party gives 0" in shown
    assert "Set out with 140 sp, where this party gives 40 sp" in shown


def test_faults_are_listed(party, runner, stranger):
    build = cast.case("maren").build
    overspent = Build(build.book, build.origin, entries=[history.Unlock(skill="riding", paid=5)])
    shown = card(runner, party, bring(party, cast.stored(stranger, Record(overspent))))
    assert "1 fault" in shown
    assert "5 XP more is spent than earned." in shown


def test_what_a_file_says_of_the_gm_is_the_players_own_word(party, runner, stranger):
    claims = history.Award(xp=50, by="GM"), history.Grant(talent="durable", by="GM")
    imported = bring(party, cast.stored(stranger, cast.grown(cast.case("maren"), *claims)))
    shown = card(runner, party, imported)
    assert "Self-awarded XP Earned 50 XP" in shown
    assert "Exceptions on the player's own word Granted Durable" in shown


def test_only_this_partys_gm_vouches(party, runner, gm, owner, bjorn):
    award(party, Intent(gm), [bjorn.pk], [history.Award(xp=3)])
    tab(runner, party, "review").press("Approve")
    withdraw(party, bjorn, Intent(owner))
    own_party = found_party(Intent(owner), "Alone", "Olaf")
    award(own_party, Intent(owner), [bring(own_party, bjorn).pk], [history.Award(xp=99)])
    withdraw(own_party, bjorn, Intent(owner))
    shown = card(runner, party, bring(party, bjorn))
    assert "Not yet reviewed" in shown
    assert "Self-awarded XP Earned 99 XP" in shown
    assert "Earned 3 XP" not in shown


def test_after_approval_the_gm_sees_just_what_changed(party, runner, bjorn):
    write(bjorn, history.Award(xp=20))
    assert "Earned 20 XP" not in tab(runner, party, "review").press("Approve").text
    write(bjorn, history.Raise(attribute="con"))
    shown = card(runner, party, bjorn)
    assert "Approved, and changed since" in shown
    assert "Since it was approved Raised CON by 1" in shown
    assert "Unspent XP 20 → 10" in shown
    assert "Earned 20 XP" not in shown


def test_an_approval_covers_only_what_the_gm_saw(party, runner, bjorn):
    opened = tab(runner, party, "review")
    write(bjorn, history.Award(xp=500))
    opened.press("Approve")
    assert "Self-awarded XP Earned 500 XP" in card(runner, party, bjorn)


def test_the_gms_own_award_leaves_a_sheet_approved(party, runner, gm, bjorn):
    tab(runner, party, "review").press("Approve")
    award(party, Intent(gm), [bjorn.pk], [history.Award(xp=3)])
    assert "1 of 1 approved" in tab(runner, party, "review").text


def test_a_sheet_is_sent_back_with_a_note_that_the_player_sees(party, runner, player, bjorn):
    sending = tab(runner, party, "review").follow("Send back")
    assert sending.press("Send back").status == 422
    sending.press("Send back", note="<b>Too</b> rich")
    assert (
        "sent this sheet back. <b>Too</b> rich"
        in open_page(player, f"/characters/{bjorn.pk}/").text
    )


def test_a_note_is_the_gms_alone_and_an_old_tab_does_not_overwrite_it(party, runner, player, bjorn):
    first, second = (tab(runner, party, "notes").follow("Write about Bjorn") for _ in range(2))
    assert "Is the traitor" in first.press("Save", text="Is the traitor").text
    clash = second.press("Save", text="Owes money")
    assert clash.status == 422
    assert "Is the traitor" in clash.text
    assert clash.text_of("textarea") == "Owes money"
    for page in (tab(player, party), open_page(player, f"/characters/{bjorn.pk}/")):
        assert "traitor" not in page.text


def test_leaving_to_undo_the_gms_word_or_a_gift_shows_on_coming_back(
    party, runner, gm, owner, bjorn, maren
):
    award(party, Intent(gm), [bjorn.pk], [history.Adjust(target="hp", amount=-9, note="Cursed")])
    give(party, bjorn, Intent(owner), Gift(to=maren.pk, copper=500))
    withdraw(party, bjorn, Intent(owner))
    last = len(cast.reloaded(bjorn).build.entries) - 1
    write(bjorn, history.Undo(entries=(last - 1, last)))
    shown = card(runner, party, bring(party, bjorn))
    assert "Undone while away from this party Adjusted HP by -9: “Cursed”" in shown.replace(
        "−", "-"
    )
    assert "Spent or lost 5 sp: “Given to Maren”" in shown


def test_what_the_gm_undid_is_not_held_against_the_player(party, runner, gm, bjorn):
    undo_award(party, Intent(gm), award(party, Intent(gm), [bjorn.pk], [history.Award(xp=3)]).key)
    assert "Undone while away" not in card(runner, party, bjorn)


def test_a_gift_is_listed_even_when_its_giver_has_left(party, runner, owner, bjorn, maren):
    for _ in range(2):
        tab(runner, party, "review").press("Approve")
    write(bjorn, history.Coin(copper=900))
    give(party, bjorn, Intent(owner), Gift(to=maren.pk, copper=900))
    assert "Gifts from" not in card(runner, party, bjorn)
    withdraw(party, bjorn, Intent(owner))
    shown = card(runner, party, maren)
    assert "Gifts from other characters Gained 9 sp: “From Bjorn”" in shown
    assert "Approved, and changed since" in shown
