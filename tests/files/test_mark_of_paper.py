"""A file can say anything of where its history came from, and a GM must still see what matters."""

import pytest

from characters.engine import review
from characters.engine.entries import Award
from characters.engine.record import Record
from rules.switches import Switches
from tests.cast import grown
from tests.files.samples import file_of, read

PUNT = {"items": [{"slug": "punt", "name": "Punt", "kind": "gear"}]}


def from_paper(count, *entries, npc=False, **keys) -> Record:
    start = {"do": "start", "copper": 0, "from_paper": count, "npc": npc}
    return read(file_of(history=[start, *entries], equipped=[], **keys)).record


@pytest.mark.parametrize("npc", [False, True])
def test_the_mark_cannot_cover_entries_that_are_yet_to_be_made(npc):
    record = grown(from_paper(20_000, {"do": "award", "xp": 5}, npc=npc), Award(xp=40))
    assert review.findings(record, Switches(), ())[review.OWN_XP] == ["Earned 40 XP"]


def test_an_item_without_a_price_is_not_lost_in_the_sum():
    gains = ({"do": "gain", "item": slug} for slug in ("punt", "dagger"))
    [line] = review.findings(from_paper(3, *gains, homebrew=PUNT), Switches(), ())[review.OWN_GOODS]
    assert "Punt" in line
