"""What is on the paper."""

from dataclasses import replace
from io import BytesIO
from itertools import chain

import pytest
from PIL import Image, ImageChops

from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.entries import Coin, CustomItem, Gain
from characters.engine.state import IP_LOST
from characters.files.eda.dossier import CharacterBundle
from characters.printing.eda.documents import blank_document
from characters.printing.eda.layout import Layout
from characters.printing.eda.options import EdaOptions
from characters.printing.press import pdf_queue
from tests import cast
from tests.printing import samples
from tests.printing.reading import (
    fonts_of,
    gaps_between_lines,
    misplaced_words,
    opened,
    pages_of,
    poppler,
    text_of,
)

pytestmark = pytest.mark.slow

PAPERS = {"a4": (595, 842), "letter": (612, 792)}
EXTRAS = {"cards": True, "reminder": True, "history": True, "dark_texts": True}


def bjorn_with(*entries, **changes):
    return CharacterBundle(samples.changed(cast.case("bjorn"), *entries, **changes))


def figures(node):
    node = node.get_object()
    if isinstance(node, list):
        return [figure for kid in node for figure in figures(kid)]
    if isinstance(node, dict) and "/K" in node:
        return [node] if node.get("/S") == "/Figure" else figures(node["/K"])
    return []


@pytest.mark.parametrize("name", ["bjorn-100-xp", "maren", "ysolde"])
def test_a_worked_case_prints_its_numbers(name, printed):
    record = cast.case(name)
    sheet, text = record.sheet, text_of(printed(CharacterBundle(record)))
    for line in sheet.attributes.values():
        assert f"{line.attribute.name.upper()} {line.score}" in text
    for line in sheet.trainable.values():
        row = f"{line.skill.name}{' ◆' * line.trained} {line.skill.attribute.upper()} {line.score}"
        assert row in text.replace(" ✦", "")
    for a in sheet.attacks:
        assert f"{a.style.name} {a.target} {a.second_target} {a.damage} {a.critical_damage}" in text
    for rule in (*(line.talent for line in sheet.talents), *sheet.spells, sheet.heritage.trait):
        assert rule.name in text
        assert rule.text in text
    assert all(owned.item.piece in text for owned in sheet.gear)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("sample", [samples.bare, samples.caster, samples.battered])
def test_a_character_takes_two_pages_and_the_first_holds_the_fight(sample, paper, printed):
    pdf = printed(sample(), paper=paper)
    front, back = pages_of(pdf)
    assert tuple(map(round, opened(pdf).pages[0].mediabox.upper_right)) == PAPERS[paper]
    fight = "HP NOW|TEMP. HP|IP NOW|REACTIONS|Fist|Dodge|Parry|Block|Helmet|Exhaustion"
    assert [part for part in f"{fight}|Injuries|Shields|○○○".split("|") if part not in front] == []
    assert "Experience" in back
    assert list(misplaced_words(pdf)) == []


@pytest.mark.parametrize("fillable", [False, True])
def test_a_crowded_fight_is_set_closer_and_stays_on_the_first_page(fillable, printed):
    front, back = pages_of(printed(samples.battered(), paper="letter", fillable=fillable))
    assert "Slayer's Fury (Free)." in front
    assert back.startswith("Bjorn Experience")


@pytest.mark.parametrize("fillable", [False, True])
def test_a_score_of_talents_and_five_weapons_fit_the_first_page(fillable, printed):
    pdf = printed(samples.veteran(), paper="letter", fillable=fillable)
    front, back = pages_of(pdf)
    assert "Slayer's Fury (Free)." in front
    assert back.startswith("Bjorn Experience")
    assert list(misplaced_words(pdf)) == []


@pytest.mark.parametrize("has_portrait", [False, True])
@pytest.mark.parametrize(
    "name",
    ["WOLFRAM MARMOWAY", *(("WOLFRAM MARMOWAY " * 8)[:length] for length in (24, 32, 48, 64, 120))],
)
def test_a_wide_name_leaves_every_style_on_the_first_page(name, has_portrait, printed):
    caster = samples.caster()
    record = samples.changed(caster.record, name=name, player="Alexandra Montgomery-Smith")
    dossier = CharacterBundle(record, portrait=caster.portrait if has_portrait else None)
    front, _ = pages_of(printed(dossier, paper="letter"))
    assert "Shields STR 25" in front


@pytest.mark.parametrize(
    ("paper", "fillable"), [("a4", False), ("letter", False), ("letter", True)]
)
@pytest.mark.parametrize(
    ("count", "name"), [(4, "Poling"), (12, "Poling"), (20, "Poling"), (8, "Poling on open water")]
)
def test_a_partys_own_skills_leave_every_style_on_page_one(count, name, paper, fillable, printed):
    pdf = printed(samples.with_own_skills(count, name), paper=paper, fillable=fillable)
    front, _ = pages_of(pdf)
    assert (front.count("Poling"), "Shields STR 25" in front) == (count, True)
    assert list(misplaced_words(pdf)) == []


def test_skills_that_no_page_could_hold_run_on_under_their_heads(printed):
    second = pages_of(printed(samples.with_own_skills(50), paper="letter"))[1]
    assert second.index("Base Score Fumbles") < second.index("Poling")


def test_a_front_that_runs_over_keeps_every_box_and_the_back_follows_on(printed):
    pdf = printed(samples.veteran(30), paper="letter")
    front, back, *_ = pages_of(pdf)
    assert all(words in front for words in ("Short Bow", "Exhaustion", "Injuries", "Keep in mind"))
    assert back.index("Slayer's Fury (Free)") < back.index("Experience")
    assert list(misplaced_words(pdf)) == []


def test_a_talent_that_does_nothing_at_this_table_is_not_one_to_use(printed):
    assert "Talents to use: North-Burn Breath (Free);" in text_of(printed(samples.ordinary()))


def test_the_first_page_says_what_was_chosen_for_a_talent(printed):
    assert "is halved (Battle Scarred: Blunt)" in pages_of(printed(samples.ordinary()))[0]


def test_the_state_of_play_and_the_tables_rulings_print(printed):
    text = text_of(printed(samples.battered(), paper="a4"))
    expected = (
        "HP NOW 24",
        "TEMP. HP 5",
        "☒ ☒ ☐ ☐ ☐ ☐",
        "☒ Bleeding",
        "☐ Blinded",
        "☒ ☒ ☐ Exhaustion",
        "☒ Slayer's Fury",
        "☐ Grim Resolve",
        "Broken Ribs (severe)",
        "Gut-Rot (disease)",
        "Rest gives no HP (Infected)",
        "All checks: ",
        "Ice Walker homebrew",
        "House rule: Score cap: 90",
        "From the GM: Adjusted Speed by +1: Elk-hide boots",
    )
    assert [words for words in expected if words not in text] == []
    assert text.count("homebrew") == 1
    assert "breaks the rules" not in text


def test_nothing_prints_as_0(printed):
    record = cast.case("bjorn")
    pauper = bjorn_with(Coin(copper=-record.sheet.copper), state={IP_LOST: 20})
    text = text_of(printed(pauper))
    for words in ("TOTAL 0", "Armor 0", "IP NOW 0", "GP 0 sp", "UNSPENT XP 0"):
        assert words in text


def test_an_illegal_character_prints_with_a_notice_and_the_reason(printed):
    record = cast.case("refused-pyramid")
    pdf = printed(CharacterBundle(record))
    assert "This character breaks the rules" in pages_of(pdf)[0]
    assert record.sheet.faults[0].message in text_of(pdf)


def test_a_draft_says_that_it_is_one(printed):
    empty = samples.changed(replace(cast.case("bjorn"), build=Build(cast.BOOK, Choices())))
    text = text_of(printed(CharacterBundle(empty, is_draft=True), **EXTRAS))
    assert ("is not finished" in text, "Broken rules" in text) == (True, False)


def test_nothing_of_a_huge_character_is_dropped_cut_off_or_overlapped(printed):
    huge = samples.huge()
    pdf, sheet = printed(huge, paper="letter"), huge.record.sheet
    letters = "".join(text_of(pdf).split())
    rules = [line.talent for line in sheet.talents] + [a.rule for a in sheet.ailments]
    wanted = [rule.name for rule in rules] + [line.talent.text for line in sheet.talents]
    wanted += [huge.name, sheet.persona.player, "The end.", *(p.item.piece for p in sheet.gear)]
    assert [words for words in wanted if "".join(words.split()) not in letters] == []
    assert letters.count("Winter") == sheet.persona.story.count("Winter")
    assert letters.count("Runes") == 90
    assert list(misplaced_words(pdf)) == []


@pytest.mark.parametrize("paper", PAPERS)
def test_no_word_is_split_where_remarks_run_together(paper, printed):
    huge = samples.huge()
    text = text_of(printed(huge, paper=paper))
    remarks = chain(*Layout(huge.record).modifiers.values())
    openings = {f"({remark.source.replace('-', ' ').split()[0]}" for remark in remarks}
    assert [opening for opening in openings if opening not in text] == []


def test_a_note_that_just_fills_its_cell_stays_on_one_line(printed):
    pdf = printed(CharacterBundle(samples.changed(cast.case("maren"))), paper="a4")
    lines = poppler("pdftotext", pdf, "-layout", "-", "-").decode()
    assert "Range 20 m. Its stones cost nothing." in lines


def test_a_story_of_one_endless_word_wraps(printed):
    pdf = printed(bjorn_with(story="q" * 6000))
    assert text_of(pdf).count("q") >= 6000
    assert list(misplaced_words(pdf)) == []


def test_latin_greek_and_cyrillic_print_in_our_fonts(printed):
    names = "Łukasz Đặng Ἀθηνᾶ Святослав Ґалина"
    pdf = printed(bjorn_with(Gain(item="own", custom=CustomItem(name=names)), player=names))
    text = text_of(pdf)
    assert f"played by {names}" in text
    assert text.count(names) == 2
    assert "Athletics ◆ STR 70" in text
    assert {font.partition("-")[0] for font in fonts_of(pdf)} == {"Alegreya", "Cinzel"}


def test_a_players_text_stays_text(printed):
    markup = '</p><img src="icon.svg"><b>{{ x }} &amp; "'
    own = Gain(item="own", custom=CustomItem(name=markup, text=markup), note=markup)
    pdf = printed(bjorn_with(own, name=markup, story=f"{markup}\x00\x1b"), fillable=True)
    assert text_of(pdf).count(markup) >= 4
    assert opened(pdf).metadata.title.startswith(markup)


def test_it_is_tagged_with_a_title_a_language_and_a_described_portrait(printed):
    pdf = printed(samples.caster(), paper="a4")
    reader = opened(pdf)
    assert reader.metadata.title == "Ysolde: Eda character sheet"
    assert reader.root_object["/Lang"] == "en"
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert len(reader.pages[0].images) == 1
    structure = poppler("pdfinfo", pdf, "-struct", "-").decode()
    assert {"H1", "H2", "Table", "TH", "Figure:"} <= set(structure.split())
    assert [figure["/Alt"] for figure in figures(reader.root_object["/StructTreeRoot"])] == [
        "Emblem",
        "Portrait of Ysolde",
    ]


@pytest.mark.parametrize(("ink_saving", "is_gray"), [(False, False), (True, True)])
def test_the_ink_saving_version_has_no_color(ink_saving, is_gray, printed):
    pdf = printed(samples.caster(), ink_saving=ink_saving)
    page = Image.open(BytesIO(poppler("pdftoppm", pdf, "-r", "60", "-singlefile", "-")))
    red, _, blue = page.split()
    assert (ImageChops.difference(red, blue).getextrema()[1] == 0) is is_gray


@pytest.mark.parametrize("paper", PAPERS)
def test_the_extras_are_a_page_of_history_a_page_of_rules_and_nine_cards_a_page(paper, printed):
    pdf = printed(samples.caster(), paper=paper, **EXTRAS)
    pages = pages_of(pdf)
    history, rules, *cards = pages[next(n for n, p in enumerate(pages) if "XP history" in p) :]
    assert "Granted Rituals" in history
    assert all(rule.name in rules for rule in cast.BOOK.conditions.values())
    assert "Spending XP" in rules
    assert "Wait before you attack or cast" in rules
    # The trait, two talents, nine spells and ten rituals.
    assert len(cards) == 3
    assert (" ".join(cards).count("SPELL"), " ".join(cards).count("RITUAL")) == (9, 10)
    assert list(misplaced_words(pdf)) == []


def test_the_history_gives_each_price_and_balance(printed):
    history = pages_of(printed(samples.battered(), history=True))[2]
    assert "1 Mar 2026" in history
    assert "The wolves at the ford by GM +5 5" in history
    assert "Ice Walker -5 0" in history


def test_no_line_to_write_on_doubles_a_tables_last(printed):
    pdf = printed(samples.caster(), paper="letter", history=True)
    assert min(gaps_between_lines(pdf, 1, top=250)) > 3
    assert min(gaps_between_lines(pdf, 3, top=20)) > 3


def test_what_a_ritual_needs_prints_only_on_request(printed):
    needs = next(iter(cast.BOOK.rituals.values())).materials
    assert needs in text_of(printed(samples.caster(), paper="a4", **EXTRAS))
    assert needs not in text_of(printed(samples.caster(), cards=True))


def test_a_text_that_just_fills_its_line_stays_on_it(printed):
    pdf = printed(samples.caster(), paper="a4", **EXTRAS)
    assert b"Give a heap of clay" in poppler("pdftotext", pdf, "-raw", "-l", "2", "-", "-")


@pytest.mark.parametrize("fillable", [False, True])
def test_a_blank_sheet_has_every_skill_and_no_score(fillable):
    options = EdaOptions(paper="letter", fillable=fillable)
    front, _ = pages_of(pdf_queue.print(blank_document(cast.BOOK, options).job).content)
    assert all(skill.name in front for skill in cast.BOOK.trainable.values())
    assert not any(letter.isdigit() for letter in front.partition("Eda character sheet")[0])
