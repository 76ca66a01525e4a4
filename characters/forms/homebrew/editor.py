"""The editor writes one rule. Its lists of rows grow without JavaScript."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.forms import BoundField
from django.http import QueryDict

from characters.forms.homebrew.kinds import EditorSpec
from characters.forms.homebrew.questions import QuestionsForm, Rows, Values, set_at, value_at
from rules.book import Rule, Rulebook

_ROW = re.compile(r"(\d{1,6}):([a-z-]+)", re.ASCII)


@dataclass(frozen=True)
class FormRow:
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
        if data is not None and data.get("add") == self.name and len(self.rows) < most:
            first = next(iter(rows.kinds))
            kind = data.get(f"{self.name}-kind", first)
            number = max((row.number for row in self.rows), default=0) + 1
            self.rows.append(self._row(number, kind if kind in rows.kinds else first, {}, None))

    @property
    def held(self) -> str:
        return " ".join(f"{row.number}:{row.kind}" for row in self.rows)

    def values(self) -> list[Any] | None:
        """Return each row's value, or None if any row is invalid."""
        found = [row.value() for row in self.rows]
        return None if None in found else found

    def _stored(self, start: Values) -> Iterator[FormRow]:
        for number, values in enumerate(value_at(start, self.about.path) or (), 1):
            yield self._row(number, values.get("do", "a"), values, None)

    def _sent(self, data: QueryDict) -> Iterator[FormRow]:
        for number, kind in list(dict(_ROW.findall(data.get(self.name, ""))).items())[: self.most]:
            if kind in self.about.kinds and data.get("remove") != f"{self.name}-{number}":
                yield self._row(int(number), kind, {}, data)

    def _row(self, number: int, kind: str, start: Values, data: QueryDict | None) -> FormRow:
        prefix = f"{self.name}-{number}"
        questions = self.about.kinds[kind]
        lists = [
            RowList(rows, questions.most(rows), self.book, start, data, f"{prefix}-")
            for rows in questions.lists
        ]
        return FormRow(
            number, kind, QuestionsForm(questions, self.book, start, data, prefix), lists
        )


class RuleEditor:
    """A rule editor joins the form of a rule's own fields with its lists of rows."""

    def __init__(
        self, kind: EditorSpec, book: Rulebook, start: Values, data: QueryDict | None
    ) -> None:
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
        return rule
