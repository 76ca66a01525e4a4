"""This is the base of every form that adds to a character's history."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from characters.engine.choices import NOTE_LENGTH
from characters.engine.entries import Entry
from characters.engine.record import Record
from characters.engine.state import Differences


class Proposal(forms.Form):
    """A proposal is a form that yields history entries, which are previewed and then written."""

    # Where to go afterwards, when the form is a page of its own.
    home: ClassVar[str] = "advance"
    template: ClassVar[str] = "proposals/proposal.html"
    # The paths of the reference's topics that explain it.
    topics: ClassVar[tuple[str, ...]] = ()
    # Its button comes after the preview, and does not float over it.
    is_weighty: ClassVar[bool] = False
    # Its button says how much coin it will take.
    shows_coin_price: ClassVar[bool] = False
    title = ""
    about = ""
    verb = "Record"

    def __init__(self, record: Record, values: Mapping[str, Any], *, bound: bool) -> None:
        """`values` are what was sent or, for an unbound form, what the link asked for."""
        super().__init__(values if bound else None)
        self.record, self.build, self.book = record, record.build, record.build.book
        self.values = values
        self.prepare()
        self.fields["note"] = forms.CharField(max_length=NOTE_LENGTH, required=False)
        if not bound:
            self.initial = {name: self.values[name] for name in self.fields if name in self.values}

    def prepare(self) -> None:
        """Set the title, and the fields that depend on the character or on `values`."""

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def differences(self) -> Differences:
        return {}

    def remedies(self) -> list[str]:
        """Return what can be done on this form about a refusal."""
        return []

    def given(self, name: str) -> str:
        return str(self.values.get(name, ""))

    def as_if_sent(self) -> "Proposal":
        """Return this form bound to its initial values, so that it opens with its preview."""
        shown = {field.name: field.value() for field in self}
        return type(self)(
            self.record, {k: v for k, v in shown.items() if v is not None}, bound=True
        )


def subject() -> forms.CharField:
    """The slug or id that a link has already chosen. The engine says whether it exists."""
    return forms.CharField(widget=forms.HiddenInput, max_length=100)
