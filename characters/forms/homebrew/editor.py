"""The editor writes one rule. Its lists of rows grow without JavaScript."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.forms import BoundField
from django.http import QueryDict
from pydantic import ValidationError

from characters.forms.homebrew.kinds import EditorSpec
from characters.forms.homebrew.questions import QuestionsForm, Rows, Values, set_at, value_at
from rules.book import Rule, Rulebook
from rules.packs import as_json

_ROW = re.compile(r"(\d{1,6}):([a-z-]+)", re.ASCII)


@dataclass(frozen=True)
class _FormRow:
    """A row is the form for one item of a list, such as one effect."""

    number: int
    kind: str
    form: QuestionsForm
    lists: list["RowList"]

    def forms(self) -> Iterator[QuestionsForm]:
        yield self.form
        yield from (form for rows in self.lists for row in rows.rows for form in row.forms())

    def value(self) -> Any:
        """Return the dataclass, or None if it or a row within it is invalid."""
        if not self.form.is_bound:
            # A row that was just added from an example is whole, and an empty one is not.
            try:
                return self.form.questions.adapter.validate_python(self.form.start)
            except ValidationError:
                return None
        lists = {rows.about.path: rows.values() for rows in self.lists}
        if not self.form.is_valid() or None in lists.values():
            return None
        return self.form.validated(self.form.values() | lists)


class RowList:
    """A row list holds the rows that the page names, and answers its "add" and "remove" buttons."""

    def __init__(
        self,
        rows: Rows,
        most: int,
        book: Rulebook,
        start: Values,
        data: QueryDict | None,
        prefix: str = "",
    ) -> None:
        self.about, self.most, self.book = rows, most, book
        self.name = prefix + rows.path.replace(".", "-")
        self.rows = list(self._stored(start) if data is None else self._sent(data))
        self._pressed = "" if data is None else data.get("add") or data.get("remove") or ""
        self.added = None
        if data is not None and data.get("add") == self.name and self.has_room:
            self.added = self._new(data.get(f"{self.name}-kind", ""))
            self.rows.append(self.added)

    @property
    def has_room(self) -> bool:
        return len(self.rows) < (1 if self.about.is_single else self.most)

    @property
    def is_open(self) -> bool:
        """Say whether a folded list holds a mistake, or the button that was just pressed."""
        forms = (form for row in self.rows for form in row.forms())
        return self._pressed.startswith(self.name) or any(form.errors for form in forms)

    @cached_property
    def choices(self) -> dict[str, dict[str, str]]:
        """The titles of all that can be added, by heading. It is empty if there is no choice."""
        kinds, examples = self.about.kinds.items(), self.about.examples(self.book)
        if self.about.is_single or not (examples or len(kinds) > 1):
            return {}
        groups = {
            "Write your own": {key: kind.title for key, kind in kinds if not kind.is_rare},
            **{name: {k: e.title for k, e in group.items()} for name, group in examples.items()},
            "Rarely needed": {key: kind.title for key, kind in kinds if kind.is_rare},
        }
        return {heading: titles for heading, titles in groups.items() if titles}

    @property
    def held(self) -> str:
        return " ".join(f"{row.number}:{row.kind}" for row in self.rows)

    def values(self) -> list[Any] | None:
        """Return each row's value, or None if any row is invalid."""
        found = [row.value() for row in self.rows]
        return None if None in found else found

    def _new(self, chosen: str) -> _FormRow:
        number, kinds = max((row.number for row in self.rows), default=0) + 1, self.about.kinds
        for examples in self.about.examples(self.book).values():
            if chosen in examples:
                values = as_json(examples[chosen].row)
                return self._row(number, values.get("do", "a"), values, None)
        kind = chosen if chosen in kinds else next(iter(kinds))
        return self._row(number, kind, kinds[kind].start, None)

    def _stored(self, start: Values) -> Iterator[_FormRow]:
        for number, values in enumerate(value_at(start, self.about.path) or (), 1):
            yield self._row(number, values.get("do", "a"), values, None)

    def _sent(self, data: QueryDict) -> Iterator[_FormRow]:
        for number, kind in list(dict(_ROW.findall(data.get(self.name, ""))).items())[: self.most]:
            if kind in self.about.kinds and data.get("remove") != f"{self.name}-{number}":
                yield self._row(int(number), kind, {}, data)

    def _row(self, number: int, kind: str, start: Values, data: QueryDict | None) -> _FormRow:
        prefix = f"{self.name}-{number}"
        questions = self.about.kinds[kind]
        lists = [
            RowList(rows, questions.most(rows), self.book, start, data, f"{prefix}-")
            for rows in questions.lists
        ]
        return _FormRow(
            number, kind, QuestionsForm(questions, self.book, start, data, prefix), lists
        )


class RuleEditor:
    """A rule editor joins the form of a rule's own fields with its lists of rows."""

    def __init__(
        self, kind: EditorSpec, book: Rulebook, start: Values, data: QueryDict | None
    ) -> None:
        start = start or kind.questions.start
        self.form = QuestionsForm(kind.questions, book, start, data)
        self.lists = [
            RowList(rows, kind.questions.most(rows), book, start, data) for rows in kind.lists
        ]

    def wanting(self) -> list[BoundField]:
        """The questions that are unanswered or wrongly answered, from the top of the page."""
        rows = (row for rows in self.lists for row in rows.rows)
        forms = [self.form, *(form for row in rows for form in row.forms())]
        return [field for form in forms for field in form if field.errors]

    def rule(self, slug: str) -> Rule | None:
        """The rule as it is written, or None while a form lacks something."""
        lists = {rows.about.path: rows.values() for rows in self.lists}
        if not self.form.is_valid() or None in lists.values():
            return None
        values = self.form.values() | {"slug": slug}
        for path, rows in lists.items():
            set_at(values, path, rows)
        rule: Rule | None = self.form.validated(values)
        return rule and self.form.validated(_in_order_of(self.form.start, as_json(rule)))


def _in_order_of(old: Any, new: Any) -> Any:
    """A browser sends ticks in the page's order, so ticks that are unchanged get their own back."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _in_order_of(old.get(key), value) for key, value in new.items()}
    if not (isinstance(old, list) and isinstance(new, list)):
        return new
    if all(isinstance(item, str) for item in old + new):
        return old if sorted(old) == sorted(new) else new
    return [*map(_in_order_of, old, new), *new[len(old) :]]
