"""The forms can say all that the fixtures do."""

from dataclasses import fields, replace
from typing import get_args

import pytest
from django.http import QueryDict

from characters.forms.homebrew.actions import OUTCOMES
from characters.forms.homebrew.editor import RuleEditor
from characters.forms.homebrew.effects import EFFECTS
from characters.forms.homebrew.kinds import KINDS
from rules.actions import Outcome
from rules.effects import Effect
from rules.homebrew import copy_of, rules_of
from rules.packs import as_json
from tests.cast import BOOK


def as_sent(editor):
    """What a browser would post of the editor as it opens."""
    data = QueryDict(mutable=True)
    forms = [editor.form, *(f for rows in editor.lists for row in rows.rows for f in row.forms())]
    for field in (field for form in forms for field in form):
        value = field.value()
        if value is not None and value is not False:
            data.setlist(field.html_name, value if isinstance(value, list) else [str(value)])
    inner = [each for rows in editor.lists for row in rows.rows for each in row.lists]
    data.update({rows.name: rows.held for rows in editor.lists + inner})
    return data


@pytest.mark.parametrize(
    "effect", [*get_args(get_args(Effect)[0]), *get_args(get_args(Outcome)[0])]
)
def test_every_effect_and_each_of_its_keys_is_asked_about(effect):
    questions = (EFFECTS | OUTCOMES)[effect.do]
    assert questions.shape is effect
    asked = {each.path for each in questions.asked + questions.lists}
    assert asked == {key.name for key in fields(effect)} - {"do"}


@pytest.mark.parametrize("kind", KINDS)
def test_every_entry_of_the_book_comes_through_its_form_unchanged(kind):
    for original in rules_of(BOOK, kind).values():
        copy = copy_of(original, BOOK)
        sent = as_sent(RuleEditor(KINDS[kind], BOOK, as_json(copy), None))
        editor = RuleEditor(KINDS[kind], BOOK, as_json(copy), sent)
        if kind == "heritage":
            copy = replace(copy, mementos=tuple(replace(m, aliases=()) for m in copy.mementos))
        assert editor.rule(copy.slug) == copy, editor.form.errors
