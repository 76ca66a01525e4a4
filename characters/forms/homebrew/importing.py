"""This form asks what to take from a pack file."""

from dataclasses import dataclass, fields

from django import forms
from django.http import QueryDict

from characters.engine.money import format_coin
from rules.book import Rule
from rules.merging import Conflict, Resolution
from rules.switches import Switches

# A request holds at most 1,000 fields. Further conflicts follow the box for all of them.
_MOST_ASKED = 500

_FIELD_NAMES = {
    "text": "description",
    "cost": "action",
    "tags": "lists",
    "purposes": "what it is good for",
    "borrows": "talent list",
    "lasting": "effects while in use",
    "aliases": "other spellings",
    "retired": "being retired",
    "idle_without": "warnings to buyers",
    "idle_beside": "warnings to buyers",
    "hp": "HP",
    "family": "kind",
    "ip": "IP cost",
    "dos": "DoS needed",
}


@dataclass(frozen=True)
class ConflictRow:
    """A row shows one conflict, and how it is to be resolved."""

    conflict: Conflict
    field: forms.BoundField | None
    resolution: Resolution

    @property
    def differences(self) -> list[str]:
        ours, theirs = self.conflict.ours, self.conflict.theirs
        names = (
            _difference(field.name, getattr(ours, field.name), getattr(theirs, field.name))
            for field in fields(ours)
            if field.name not in ("pack", "slug")
            and getattr(ours, field.name) != getattr(theirs, field.name)
        )
        return list(dict.fromkeys(names))


class PackImportForm(forms.Form):
    """This form resolves a pack's conflicts. Nothing of the party's goes unless the GM says so."""

    all_theirs = forms.BooleanField(required=False)
    house_rules = forms.BooleanField(required=False)

    def __init__(
        self, data: QueryDict | None, conflicts: list[Conflict], ours: Switches, theirs: Switches
    ) -> None:
        super().__init__(data)
        self.conflicts, self._theirs = conflicts, theirs
        self.offers_house_rules = theirs not in (ours, Switches())
        had, offered = ours.house_rules(), theirs.house_rules()
        self.rules_gained = [rule for rule in offered if rule not in had]
        self.rules_lost = [rule for rule in had if rule not in offered]
        for conflict in conflicts[:_MOST_ASKED]:
            self.fields[conflict.key] = forms.ChoiceField(
                choices=_choices(conflict.ours), required=False
            )

    def rows(self) -> list[ConflictRow]:
        chosen = self.resolutions()
        return [
            ConflictRow(c, self[c.key] if c.key in self.fields else None, chosen[c.key])
            for c in self.conflicts
        ]

    def resolutions(self) -> dict[str, Resolution]:
        answers = self.cleaned_data if self.is_valid() else {}
        return {
            c.key: "theirs" if answers.get("all_theirs") else answers.get(c.key) or c.default
            for c in self.conflicts
        }

    def switches(self) -> Switches | None:
        """Return the file's house rules, if the GM takes them."""
        is_taken = self.offers_house_rules and self.is_valid() and self.cleaned_data["house_rules"]
        return self._theirs if is_taken else None


def _difference(field: str, ours: object, theirs: object) -> str:
    """Name a field in which two versions differ, with both values if they are numbers."""
    name = _FIELD_NAMES.get(field, field.replace("_", " "))
    if type(ours) is not int or type(theirs) is not int:
        return name
    if field == "price":
        return f"{name} ({format_coin(ours)} here, {format_coin(theirs)} in the file)"
    return f"{name} ({ours} here, {theirs} in the file)"


def _choices(ours: Rule) -> dict[Resolution, str]:
    keep = "Keep ours" if ours.is_homebrew else "Keep the book's"
    return {"ours": keep, "theirs": "Use the file's", "both": "Have both"}
