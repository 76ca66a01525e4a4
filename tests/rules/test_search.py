from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.search import SearchIndex, SearchText

NAMES = ["Åsa Lindqvist", "Bjørn the Red", "Łukasz", "Ольга", "魔剣士", "🐺", "Will", "Guard 1204"]
INDEX = SearchIndex([*NAMES, "Straße", "Bjorn", "Guard 1205"], SearchText)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *(
            (typed, ["Åsa Lindqvist"])
            for typed in ("åsa", "ASA", "a\u030asa", "qvist", "lindkvist")
        ),
        ("bjorn", ["Bjorn", "Bjørn the Red"]),
        ("red bjørn", ["Bjørn the Red"]),
        ("lukasz", ["Łukasz"]),
        ("ОЛЬ", ["Ольга"]),
        ("剣", ["魔剣士"]),
        ("🐺", ["🐺"]),
        ("ｗｉｌｌ", ["Will"]),
        ("strasse", ["Straße"]),
        ("1204", ["Guard 1204"]),
        ("1206", []),
        ("", []),
    ],
)
def test_names_are_found_in_any_script(typed, found):
    assert INDEX.search(typed) == found


def test_a_name_comes_before_an_alias_a_label_and_a_text():
    texts = [
        SearchText("A", text="A wolf."),
        SearchText("B", labels=["Wolf"]),
        SearchText("Wolf pack"),
        SearchText("C", aliases=["Wolf"]),
        SearchText("Wolf"),
    ]
    assert SearchIndex(texts, lambda text: text).search("wolf") == texts[::-1]


def test_a_word_that_is_found_is_not_taken_for_a_slip():
    assert SearchIndex(["Rest", "Rust"], SearchText).search("rest") == ["Rest"]


def test_threads_share_an_index():
    words = [f"{a}{b}{c}rumbl" for a in "bcd" for b in "aeiou" for c in "fghjklmn"]
    index = SearchIndex([f"{word}e" for word in words], SearchText)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(index.search, [f"{word}ing" for word in words]))
    assert found == [[f"{word}e"] for word in words]
