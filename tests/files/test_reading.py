import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.files import limits
from characters.files.eda import reading
from characters.files.eda.text import as_markdown, as_text
from characters.files.eda.writing import write_character
from characters.files.errors import Unreadable
from tests.files.samples import contents, file_of, keys_of, pdf_with, read, with_entries

CLEAN = json.dumps(keys_of("bjorn-100-xp", name="Bjørn Zoë"), indent=1, ensure_ascii=False)


def refusal(data):
    with pytest.raises(Unreadable) as caught:
        read(data)
    return str(caught.value)


def problems(data):
    return [(p.entry, p.rule, p.message) for p in read(data).problems]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_another_encoding_reads_the_same(encoding):
    dossier = read(CLEAN.encode(encoding))
    assert contents(dossier) == contents(read(CLEAN.encode()))
    assert bool(dossier.notices) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("clean", "edited"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n ", "\n\u00a0"),
        ('"history"', '" History "'),
        ('"format": "eda-character"', '"FORMAT": "Eda Character"'),
        ('"version": 1', '"version": "1.0"'),
        ('"do": "learn"', '"Do": " LEARN"'),
        ('"slayers-fury"', '"Slayer’s  Fury "'),
        ('"clansman"', '"ｃｌａｎｓｍａｎ"'),
        ('"lineage": "a"', '"lineage": "Lineage A"'),
        ('"str"', '"Strength"'),
        ('"hand-axe"', '"Hand Axe"'),
        ('"rations-1-day"', '"Rations"'),
        ("Bjørn Zoë", " Bjørn\\nZoe\u0308 "),
        ('"xp": 100', '"xp": " 100"'),
        ('"xp": 100', '"xp": 100.0'),
        ('"xp": 100', '"xp": 100, "xp": 100'),
        ('"xp": 100', '"xp": 100, // for the bridge, "twice"\n'),
        ('"xp": 100', '/* was 90 */ "xp": 100, "_why": ["bridge"]'),
        ('"do": "buy"', '"do": "buy", "paid": null, "note": null, "at": ""'),
        ('"name"', '"player": null, "options": null, "journal": null, "$schema": "x", "name"'),
    ],
)
def test_a_file_as_people_edit_it_reads_the_same(clean, edited):
    assert clean in CLEAN
    dossier = read(CLEAN.replace(clean, edited).encode())
    assert dossier.problems == ()
    assert contents(dossier) == contents(read(CLEAN.encode()))


@pytest.mark.parametrize(
    "data", [f"```json\n{CLEAN}\n```\n".encode(), pdf_with(**{"b.eda.json": CLEAN.encode()})]
)
def test_a_file_inside_a_fence_or_a_pdf_reads_the_same(data):
    assert contents(read(data)) == contents(read(CLEAN.encode()))


def test_what_looks_like_a_comment_inside_text_stays():
    story = 'See http://x /* y */ "z",]'
    assert read(file_of(story=story)).record.persona.story == story


def test_a_null_cap_means_no_cap_and_other_nulls_the_default():
    options = {"Score Cap": None, "startingXp": None, "other_heritages": "No"}
    read_as = read(file_of(options=options)).record.build.options
    assert (read_as.score_cap, read_as.starting_xp, read_as.other_heritages) == (None, 0, False)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "The file is empty."),
        (b"name,class\nBob,Thief", "they are JSON"),
        (b"\x89PNG\r\n", "it is a picture"),
        (b"[]", "holds a list"),
        (CLEAN.encode("utf-16")[:-1], "The text is damaged"),
        (b'{"name": "Bob"}', 'It states no "format"'),
        (file_of(format="gurps"), 'Its "format" is "gurps"'),
        (file_of(version=2, wings=1), "version 2, from a later release"),
        (file_of()[:200], "stops at line|never closed"),
        (b'{\n"a": 1\n"b": 2}', "line 3, column 1.*comma"),
        ("{“a”: 1}".encode(), "straight double quotes"),
        (b'{"name": "A", "name": "B"}', 'At name: .*twice, as "A" and as "B"'),
        (file_of(Name="Ulf"), "At name: the key is given twice"),
        (file_of(histroy=[]), 'At histroy: there is no such key. Did you mean "history"'),
        (file_of(story="a\0b"), "At story: .*NUL"),
        (file_of(skills=["a", "\ud83d"]), r"At skills\[1\]: .*half of a character"),
        (file_of(name="x" * 121), "At name: this has 121 letters, and the most is 120"),
        (file_of(history={}), "At history: this should be a list"),
        (file_of(portrait="http://x/y.png"), "At portrait: .*base64"),
        (file_of(portrait="data:image/png;base64,AAAA"), "At portrait: That is not a JPEG"),
        (file_of(journal=[{"date": "01/02/2031"}]), r"journal\[0\].date: .*year first"),
        (with_entries({"do": "lern"}), r'At history\[4\].do: .*Did you mean "learn"'),
        (with_entries({"do": "award"}), r'At history\[4\]: "xp" is missing'),
        (with_entries({"xp": 5}), r'At history\[4\]: "do" is missing'),
        (with_entries(None), r"At history\[4\]: this should be an object"),
        (with_entries({"do": "award", "xp": True}), "whole number, not true"),
        (with_entries({"do": "award", "xp": 2.5}), "whole number, not 2.5"),
        (with_entries({"do": "award", "xp": "1.000"}), "Write 1000 if that is meant"),
        (with_entries({"do": "award", "xp": 10**40}), "100,000 or less"),
        (with_entries({"do": "award", "xp": 1, "at": "0001-01-01T00:00+05:00"}), "the year"),
        (with_entries({"do": "train", "skill": "x", "points": 0}), r"points: .*1 or more"),
        (pdf_with(**{"other.json": b"{}"}), "no character file inside"),
        (b"%PDF-1.7\nnothing", "PDF is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_the_place_and_the_cause(data, message):
    with pytest.raises(Unreadable, match=message):
        read(data)


def pdf_bomb():
    packed = zlib.compress(b" " * (3 * limits.MOST_FILE_BYTES), 1)
    stream = b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(packed), packed)
    names = b"<</EmbeddedFiles<</Names[(a.eda.json)<</F(a.eda.json)/EF<</F 2 0 R>>>>]>>>>"
    return (
        b"%PDF-1.7\n1 0 obj\n<</Type/Catalog/Names" + names + b">>\nendobj\n"
        b"2 0 obj\n" + stream + b"\nendobj\ntrailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF"
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" " * (limits.MOST_FILE_BYTES + 1), "larger than 20 MB"),
        (lambda: b"[" * 100_000, "nested more than 20"),
        (lambda: b"[" * 30 + b"]" * 30, "nested more than 20"),
        (lambda: b"[" + b"1," * 600_000, "more than 500,000 values"),
        (lambda: b'{"format":"eda-character","version":' + b"9" * 9000 + b"}", "later release"),
        (lambda: file_of(history=[{}] * 21_001), "the most is 21,000"),
        (lambda: with_entries(*[{"do": "use", "item": "pike"}] * 501), "more than 500 faults"),
        (pdf_bomb, "unpacks to more than 20 MB"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, message):
    assert message in refusal(make())


def test_a_history_that_takes_too_long_to_judge_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MOST_SECONDS", -1)
    assert "more than can be checked" in refusal(file_of())


@pytest.mark.parametrize(
    ("data", "entry", "nearest"),
    [
        (file_of(heritage="clansmen", history=[], equipped=[]), None, "Clansman"),
        (file_of(equipped=["hand-ax"]), None, "Hand Axe"),
        (file_of(state={"condition:bleding": 1}), None, "Bleeding"),
        (file_of(state={"hp-lsot": 1}), None, '"hp-lost"'),
        (with_entries({"do": "learn", "talent": "Blokker"}), 4, "Blocker"),
        (with_entries({"do": "fumble", "skill": "stelth"}), 4, "Stealth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unknown_name_is_a_problem_with_the_nearest(data, entry, nearest):
    [(place, rule, message)] = problems(data)
    assert (place, rule) == (entry, "unknown")
    assert message.endswith(f"Did you mean {nearest}?")


def test_equipping_what_is_not_owned_is_a_problem():
    [(_, _, message)] = problems(file_of(equipped=["Long Sword"]))
    assert message == "Long Sword is equipped, but is not among the possessions."


@pytest.mark.parametrize("name", ["memento", "dagger", "Rusted Knife"])
def test_a_memento_is_equipped_by_its_id_its_name_or_what_it_counts_as(name):
    data = file_of(heritage="outcast", memento="rusted knife", history=[], equipped=[name])
    assert [(p.id, p.equipped) for p in read(data).record.sheet.gear] == [("memento", True)]


def test_a_custom_items_id_is_not_taken_for_a_book_items_alias():
    rope = {"do": "gain", "item": "rope", "custom": {"name": "Elven rope"}}
    dossier = read(with_entries(rope, rope, {"do": "use", "item": "Rope"}))
    assert dossier.problems == ()
    assert dossier.record.build.units_of("rope") == 1


def test_a_draft_with_a_history_comes_in_finished_so_that_nothing_is_lost():
    assert read(file_of(draft=True)).is_draft
    assert not read(file_of("bjorn-100-xp", draft=True)).is_draft


def test_users_text_stays_text_in_a_terminal_and_a_chat():
    sheet = read(file_of(name="*B* [x](y) @all \x9b")).record.sheet
    assert as_markdown(sheet).startswith("## \\*B\\* \\[x\\](y) @\u200ball")
    assert "- **Attributes:** STR 70, AGI 65" in as_markdown(sheet)
    assert "\x9b" not in as_text(sheet)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@given(st.data())
def test_any_value_anywhere_is_read_or_refused_and_what_is_read_can_be_written(data):
    keys = keys_of("bjorn-100-xp", options={"score_cap": 90}, state={"hp-lost": 1})
    holder = data.draw(st.sampled_from([keys, keys["options"], keys["state"], *keys["history"]]))
    holder[data.draw(st.sampled_from(list(holder)))] = data.draw(ANYTHING)
    try:
        dossier = read(json.dumps(keys).encode())
    except Unreadable as error:
        assert str(error).isprintable()  # noqa: PT017
    else:
        assert contents(read(write_character(dossier))) == contents(dossier)


@pytest.mark.parametrize(
    "day", ["2031/03/04", "2031.3.4", "4 Mar 2031", "04-Mar-2031", "4 march, 2031", "Mar. 4, 2031"]
)
def test_a_date_that_reads_only_one_way_is_taken(day):
    found = read(
        with_entries({"do": "award", "xp": 1, "at": f"{day} 20:15"}, journal=[{"date": day}])
    )
    assert found.journal[0].date.isoformat() == "2031-03-04"
    assert found.record.build.entries[-1].at.isoformat() == "2031-03-04T20:15:00+00:00"


@pytest.mark.parametrize("day", ["04/03/2031", "4.3.2031", "4 Smarch 2031", "2031-02-30"])
def test_any_other_date_is_refused_with_the_way_to_write_it(day):
    with pytest.raises(Unreadable, match=r"At journal\[0\].date: .* year first"):
        read(file_of(journal=[{"date": day}]))


def test_a_name_pasted_from_a_terminal_loses_its_colors():
    assert read(file_of(name="\x1b[1;32mBjorn\x1b[0m")).name == "Bjorn"


def test_a_file_that_ends_inside_a_text_is_called_cut_short():
    with pytest.raises(Unreadable, match="Was it cut short"):
        read(file_of().partition(b"lansman")[0])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("lineage", "zz"),
        ("heritage", "Wardn"),
        ("talent", "Durible"),
        ("skills", ["Stelth", "medicine", "disguise"]),
        ("style", "Polarms"),
        ("equipped", ["Hand Ax"]),
        ("state", {"hp-lots": 1}),
    ],
)
def test_a_misspelt_name_outside_the_history_is_told_with_its_key(key, value):
    placed = read(file_of(**{key: value})).placed_problems
    assert [place for place, problem in placed if problem.rule == "unknown"] == [key]
