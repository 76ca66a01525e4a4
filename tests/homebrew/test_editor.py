"""The forms can say all that the fixtures do."""

from dataclasses import fields, replace
from typing import get_args
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from characters.forms.homebrew import examples
from characters.forms.homebrew.actions import OUTCOMES
from characters.forms.homebrew.editor import RuleEditor
from characters.forms.homebrew.effects import EFFECTS
from characters.forms.homebrew.kinds import KINDS
from rules.actions import ActionEffect, ActionOutcome, Give
from rules.book import Creature, Uses
from rules.checking import mistakes, slips
from rules.effects import Effect
from rules.homebrew import (
    HOMEBREW_KINDS,
    as_replacement,
    book_rules,
    copy_of,
    is_same,
    key_of,
    rules_of,
)
from rules.packs import as_json, pack_revision_of
from tests.cast import BOOK


@pytest.mark.parametrize(
    "effect", [*get_args(get_args(Effect)[0]), *get_args(get_args(ActionOutcome)[0])]
)
def test_every_effect_and_each_of_its_keys_is_asked_about(effect):
    questions = (EFFECTS | OUTCOMES)[effect.do]
    assert questions.shape is effect
    asked = {each.path for each in questions.asked + questions.lists}
    assert asked == {key.name for key in fields(effect)} - {"do"}


@pytest.mark.parametrize("kind", HOMEBREW_KINDS)
def test_every_key_of_a_rule_is_asked_about(kind):
    spec = KINDS[kind]
    asked = {each.path.partition(".")[0] for each in spec.questions.asked + spec.lists}
    of_the_book = {"pack", "slug", "aliases", "retired", "innate", "fair_count"}
    assert asked == {key.name for key in fields(HOMEBREW_KINDS[kind])} - of_the_book


@pytest.mark.slow
@pytest.mark.parametrize("kind", HOMEBREW_KINDS)
def test_every_entry_of_the_book_comes_through_its_page_unchanged(kind, gm_page, party):
    for original in rules_of(BOOK, kind).values():
        copy, page = (
            copy_of(original, BOOK),
            gm_page("homebrew_new", kind, **{"from": original.slug}),
        )
        sent = QueryDict(urlencode(page.form("Save")[1], doseq=True))
        editor = RuleEditor(KINDS[kind], BOOK, as_json(copy), sent)
        if kind == "heritage":
            copy = replace(copy, mementos=tuple(replace(m, aliases=()) for m in copy.mementos))
        assert editor.rule(copy.slug) == copy, editor.wanting()
    # Each save checks the whole party, so only the last of a kind is stored.
    page.press("Save", replacing=key_of(original))
    (stored,) = pack_revision_of(party.pk).pack.homebrew.rules
    assert is_same(stored, as_replacement(copy, original))


def test_no_entry_of_the_book_and_no_example_is_warned_about():
    borrowed = [each.row for group in examples.abilities(BOOK).values() for each in group.values()]
    creatures = [Creature(slug="x", name="X", hp=1, abilities=(each,)) for each in borrowed]
    for rule in (*book_rules(BOOK), *creatures):
        assert [*slips(rule), *mistakes(rule, BOOK)] == []


@pytest.mark.slow
def test_a_gm_starts_from_an_example_and_it_is_read_back(gm_page, party):
    page = gm_page("homebrew_new", "talent")
    typed = {"name": "Mend", "tier": "1", "cost": "1 AP", "tags": ["general"]}
    page = page.press(
        "Add to effects", **typed, **{"effects-kind": "heal", "uses-per": "encounter"}
    )
    assert page.text_of("#in-play") == (
        "In play Once an encounter An action, for 1 AP, at an ally: they regain 10 HP."
    )
    page.press("Save talent")
    (talent,) = pack_revision_of(party.pk).pack.homebrew.talents
    assert talent.uses == Uses(count=1, per="encounter")
    assert talent.effects == (ActionEffect(ap=1, at="ally", then=(Give(what="hp", amount=10),)),)


@pytest.mark.slow
def test_an_attack_that_is_aimed_at_nobody_is_pointed_out(gm_page):
    page = gm_page("homebrew_new", "talent", **{"from": "cleave"})
    assert "would harm" not in page.press("Preview", name="Hew").text
    page = page.press("Preview", name="Hew", **{"effects-1-at": "self"})
    assert "Hew would harm whoever uses it" in page.text_of("#consequences")
