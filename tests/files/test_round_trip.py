"""Whatever the operations accept exports as legal, and imports as the same character."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given
from jsonschema import Draft202012Validator

from characters.engine import entries as history
from characters.engine.journal import JournalText
from characters.engine.state import HP_LOST, counter
from characters.files.eda.dossier import CharacterBundle, bundle_of
from characters.files.eda.layout import published_schema
from characters.files.eda.summary import summary_of
from characters.files.eda.writing import write_character
from characters.models import Character
from characters.operations import drafts
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries, set_equipped
from characters.operations.journal import add_journal_entry
from characters.operations.portraits import set_portrait
from characters.operations.shelving import retire
from characters.operations.storing import store_bundle
from tests import histories
from tests.cast import CASES, case, reloaded, stored
from tests.files.samples import contents, picture, read

SCHEMA = Draft202012Validator(published_schema())
WORDS = ["Ice", 'The "Ørn" // axe,]', "Сага 🐺", "<b>&amp;\\", "12", "null"]
STARTS = ["bjorn", "maren", "ysolde"]


def play(dice, character):
    build, intent = reloaded(character).build, Intent(character.owner)
    jotting = JournalText(date=date(2031, 1, 1) + timedelta(dice.randrange(3)), text="a\n\nb")
    with suppress(Refusal):
        match dice.randrange(12):
            case 0:
                possession = dice.choice(["memento", *build.units])
                set_equipped(character, intent, possession, on=dice.random() < 0.5)
            case 1:
                add_journal_entry(character, intent, replace(jotting, title=dice.choice(WORDS)))
            case 2:
                name = dice.choice([HP_LOST, counter("condition", "exhaustion")])
                record_entries(character, intent, [], {name: dice.randint(-2, 5)})
            case _:
                entry = replace(histories.any_entry(dice, build), note=dice.choice(["", *WORDS]))
                record_entries(character, intent, [entry])


def gathered(character):
    return bundle_of(Character.objects.get(pk=character.pk))


def assert_comes_back(character, to):
    before = gathered(character)
    data = write_character(before)
    SCHEMA.validate(json.loads(data))
    after = gathered(store_bundle(Intent(to), found := read(data)))
    assert contents(after) == contents(before)
    assert summary_of(after.record.sheet) == summary_of(before.record.sheet)
    assert write_character(after) == data
    return found


@given(histories.records())
def test_any_accepted_history_is_written_as_legal_and_read_as_the_same(record):
    data = write_character(CharacterBundle(record))
    SCHEMA.validate(json.loads(data))
    found = read(data)
    assert found.problems == ()
    assert summary_of(found.record.sheet) == summary_of(record.sheet)
    assert contents(found) == contents(CharacterBundle(record))


@pytest.mark.slow
def test_whatever_was_accepted_exports_as_legal_and_imports_the_same(owner, stranger):
    kinds = Counter()
    for seed in range(12):
        dice = Random(seed)
        character = stored(owner, case(dice.choice(STARTS), {"starting_xp": 30}))
        if seed % 2:
            set_portrait(character, Intent(owner), picture())
            retire(character, Intent(owner))
        for _ in range(50):
            play(dice, character)
        found = assert_comes_back(character, stranger)
        assert found.problems == (), seed
        kinds.update(entry.do for entry in found.record.build.entries)
    assert set(kinds) == set(history.ENTRY.json_schema()["discriminator"]["mapping"])


def test_a_draft_comes_back_as_a_draft_at_every_step(owner, stranger):
    draft = drafts.start_draft(Intent(owner), "a")
    for step, choice in [
        (drafts.choose_heritage, "commoner"),
        (drafts.choose_memento, "Heavy wood-axe"),
        (drafts.pick_skill, "stealth"),
        (drafts.add_to_basket, "torch-x3"),
        (drafts.add_to_basket, "dagger"),
        (drafts.take_from_basket, "dagger"),
    ]:
        assert assert_comes_back(draft, stranger).is_draft
        step(draft, Intent(owner), choice)
    assert_comes_back(draft, stranger)


def test_an_export_states_every_price():
    keys = json.loads(write_character(read((CASES / "bjorn-100-xp.json").read_bytes())))
    assert keys["history"][0] == {"do": "buy", "item": "hand-axe", "units": 1, "paid": 3000}
    assert {"do": "unlock", "skill": "shields", "paid": 5} in keys["history"]


@pytest.mark.parametrize("name", [*STARTS, "bjorn-100-xp"])
def test_the_cases_fit_the_published_schema_and_a_wrong_entry_does_not(name):
    keys = json.loads((CASES / f"{name}.json").read_text())
    SCHEMA.validate(keys)
    assert not SCHEMA.is_valid(keys | {"history": [{"do": "award", "talent": "blocker"}]})
    assert not SCHEMA.is_valid(keys | {"history": [{"xp": 5, "copper": 1}]})
