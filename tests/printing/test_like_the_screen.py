"""These tests hold what is printed against what the pages show."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from characters.engine.combat.features import lasts_on_its_owner
from characters.engine.entries import Award, Gain, Grant
from characters.engine.state import HP_LOST, counter
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.writing import write_character
from characters.printing.eda.in_effect import numbers_of
from characters.printing.eda.layout import Layout
from eda_site.time_zones import COOKIE
from tests import cast
from tests.printing import samples
from tests.printing.reading import misplaced_words, pages_of, text_of
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

# In Los Angeles this is still the evening of 1 March.
LATE = datetime(2026, 3, 2, 4, 30, tzinfo=UTC)
PASSING = [
    *(counter("condition", slug) for slug in cast.BOOK.conditions),
    *(counter("injury", slug) for slug in cast.BOOK.injuries),
    *(counter("disease", slug) for slug in cast.BOOK.diseases),
    *(counter("lasting", slug) for slug, t in cast.BOOK.talents.items() if lasts_on_its_owner(t)),
    *(counter("lasting", slug) for slug, item in cast.BOOK.items.items() if item.lasting),
]


def test_usual_scores_print_with_what_is_in_effect_set_apart(printed):
    pdf = printed(samples.werewolf())
    text = text_of(pdf)
    expected = (
        "STRENGTH 71 (81)",
        "Athletics ◆ STR 71 (81)",
        "Acrobatics AGI 32 ○",
        "One-Handed 80 (90) 40 (45) 6 14 (15)",
        "TOTAL ✦ 6 (4)",
        "In effect when printed: Shape Shift, Berserk, Bleeding.",
        "☒ Bleeding",
    )
    assert [words for words in expected if words not in text] == []
    passing, usual = text.split("Keep in mind")
    assert ("No Reactions (Berserk)" in passing, "(Berserk)" in usual) == (True, False)
    assert (len(pages_of(pdf)), list(misplaced_words(pdf))) == (2, [])


def test_with_nothing_in_effect_there_is_no_notice_and_no_bracket(printed):
    text = text_of(printed(samples.ordinary()))
    assert ("In effect" in text, "STRENGTH 71 STR" in text) == (False, True)


def test_an_injury_to_checks_alone_a_cause_and_a_cure_print_too(printed):
    text = text_of(printed(samples.battered()))
    cure = cast.BOOK.diseases["gut-rot"].cure
    for words in ("CON (checks at 55)", "7 m (3)", "From Broken Ribs.", f"Cure: {cure}"):
        assert words in text


@pytest.mark.parametrize("passing", PASSING)
def test_nothing_that_passes_moves_a_usual_score_and_each_change_is_in_brackets(passing):
    kind, slug = passing.split(":")
    entries = []
    if kind == "lasting":
        entries = [Grant(talent=slug) if slug in cast.BOOK.talents else Gain(item=slug)]
    well = samples.changed(cast.case("bjorn-100-xp"), *entries)
    layout = Layout(samples.changed(well, state={passing: 1}))
    usual, screen = dict(numbers_of(layout.usual)), dict(numbers_of(layout.sheet))
    assert (usual, bool(layout.in_effect)) == (dict(numbers_of(well.sheet)), True)
    on_paper = {place: layout.changed.get(n, n).value for place, n in usual.items()}
    # A false persona has no talents, and so none of their attacks.
    on_paper = {p: n for p, n in on_paper.items() if p in screen or slug != "false-persona"}
    assert on_paper == {place: number.value for place, number in screen.items()}


@pytest.mark.parametrize("name", ["bjorn", "bjorn-100-xp", "maren", "ysolde"])
@pytest.mark.parametrize("is_hurt", [False, True])
def test_each_score_attack_and_possession_of_the_page_is_in_the_pdf(name, is_hurt, player, owner):
    state = {HP_LOST: 3, counter("condition", "bleeding"): 1, counter("injury", "broken-ribs"): 1}
    character = cast.stored(owner, samples.changed(cast.case(name), state=state if is_hurt else {}))
    page = open_page(player, reverse("sheet", args=[character.pk]))
    text = text_of(page.follow("Download PDF").response.content).replace(" ✦", "")

    def shown(selector):
        found = page.html.select(selector)
        assert found, selector
        return found

    for tile in shown('a.tile[href*="attribute:"]'):
        assert f"{tile.span.text.upper()} {tile.b.text} " in text
    trained = shown("#skills .strong a")
    for skill in shown("#skills .rolls a"):
        name = re.escape(skill.contents[0].strip()) + " ◆" * (skill in trained)
        assert re.search(rf"{name} [A-Z]{{3}} {skill.b.text} ", text)
    for attack in shown("table.attacks tbody tr"):
        assert " ".join((cell.b or cell).text.strip() for cell in attack.select("td")) in text
    for owned in shown("#gear li a"):
        assert owned.contents[0].strip() in text
    defense = shown('#vitals a[href$="explain/defense/"]')[0].b.text
    assert re.search(rf"TOTAL \S+ \({defense}\)" if is_hurt else f"TOTAL {defense} ", text)


@pytest.mark.parametrize(
    ("zone", "on_page", "on_paper"),
    [
        ("America/Los_Angeles", ("1 March 2026", "20:30 PST"), "1 Mar 2026"),
        ("Asia/Calcutta", ("2 March 2026", "10:00 IST"), "2 Mar 2026"),
        *(
            (odd, ("2 March 2026", "04:30 UTC"), "Date (UTC)")
            for odd in ("", "America", "undefined")
        ),
    ],
)
def test_dates_are_the_readers_on_the_page_and_on_paper(zone, on_page, on_paper, player, owner):
    character = cast.stored(owner, samples.changed(cast.case("bjorn"), Award(xp=1, at=LATE)))
    player.cookies[COOKIE] = zone
    latest = open_page(player, reverse("history", args=[character.pk])).html.select_one(".reading")
    assert (latest.h3.text, latest.time.text.strip()) == on_page
    pdf = player.get(reverse("pdf", args=[character.pk]), {"history": "on"}).content
    assert on_paper in pages_of(pdf)[-1]
    assert timezone.get_current_timezone() == ZoneInfo("UTC")


def test_the_command_takes_a_time_zone(tmp_path):
    record = samples.changed(cast.case("bjorn"), Award(xp=1, at=LATE))
    (file := tmp_path / "b.eda.json").write_bytes(write_character(CharacterBundle(record)))
    out = tmp_path / "out.pdf"
    call_command("pdf", file, "-o", out, "--history", "--time-zone", "America/Los_Angeles")
    assert "1 Mar 2026" in text_of(out.read_bytes())
    with pytest.raises(CommandError, match="no time zone"):
        call_command("pdf", file, "-o", out, "--time-zone", "Mars")
