"""What a GM hands out, and what players give each other."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from characters.engine import entries as history
from characters.engine.choices import NOTE_LENGTH
from characters.engine.entries import MOST_XP, Entry
from characters.engine.sheet import Sheet
from characters.engine.shop import SHELVES
from characters.forms.fields import CoinField, WholeNumberField, how_many
from characters.forms.proposal import Proposal
from characters.models import Character
from rules.book import TIERS, Rulebook


def _named(characters: Iterable[Character]) -> dict[str, str]:
    return {character.pk: str(character) for character in characters}


class PartyAwardForm(forms.Form):
    xp = WholeNumberField(label="XP each", min_value=-MOST_XP, max_value=MOST_XP, required=False)
    coin = CoinField(
        label="Coin each", signed=True, required=False, help_text='To take some, write "-12".'
    )
    units = how_many(required=False)
    note = forms.CharField(label="What it is for", max_length=NOTE_LENGTH, required=False)

    def __init__(
        self, data: Mapping[str, Any] | None, characters: Iterable[Character], book: Rulebook
    ) -> None:
        super().__init__(data)
        names = _named(characters)
        self.fields["to"] = forms.MultipleChoiceField(
            choices=names,
            initial=list(names),
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "Someone has left the party since you chose. Check who gets it.",
            },
        )
        items = [item for item in book.items.values() if not item.retired and not item.innate]
        shelves = {
            name: {item.slug: item.piece for item in items if item.kind in kinds}
            for name, kinds in SHELVES.values()
        }
        self.fields["item"] = forms.ChoiceField(choices={"": "None", **shelves}, required=False)
        self.order_fields(["to", "xp", "coin", "item", "units", "note"])

    def clean(self) -> None:
        if not self.errors and not self.entries():
            raise forms.ValidationError("Enter XP, coin or an item.")

    def entries(self) -> list[Entry]:
        typed, note = self.cleaned_data, self.cleaned_data["note"]
        item, units = typed["item"], typed["units"] or 1
        return [
            *([history.Award(xp=typed["xp"], note=note)] if typed["xp"] else []),
            *([history.Coin(copper=typed["coin"], note=note)] if typed["coin"] else []),
            *([history.Gain(item=item, units=units, note=note)] if item else []),
        ]


class ExceptionProposal(Proposal):
    """The reason is what the sheet shows, so it cannot be left out."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["note"].label, self.fields["note"].required = "Reason", True


class GrantForm(ExceptionProposal):
    title = "Grant a talent"
    about = "It is free, and stands outside the Rule of More and the tag paths."
    verb = "Grant"

    def prepare(self) -> None:
        talents = sorted(self.book.talents.values(), key=lambda talent: talent.name)
        new = [t for t in talents if not t.retired and t.slug not in self.build.talents]
        tiers = {f"Tier {n}": {t.slug: t.name for t in new if t.tier == n} for n in TIERS}
        self.fields["talent"] = forms.ChoiceField(choices={"": "Choose one", **tiers})
        if talent := self.book.talents.get(self.given("talent")):
            self.fields["talent"].help_text = talent.text

    def entries(self) -> list[Entry]:
        return [history.Grant(**self.cleaned_data)]


class AdjustForm(ExceptionProposal):
    title = "Adjust a number"
    about = "For a blessing, a curse or an old wound. It lasts until you undo it, under Awards."
    verb = "Adjust"

    def prepare(self) -> None:
        targets = {"": "Choose one", **self.book.targets}
        self.fields["target"] = forms.ChoiceField(label="Number", choices=targets)
        self.fields["amount"] = WholeNumberField(label="By", min_value=-100, max_value=100)

    def clean_amount(self) -> int:
        if not (amount := int(self.cleaned_data["amount"])):
            raise forms.ValidationError("An adjustment of 0 would change nothing.")
        return amount

    def entries(self) -> list[Entry]:
        return [history.Adjust(**self.cleaned_data)]


class GiftForm(forms.Form):
    units = how_many(required=False)
    copper = CoinField(label="Coin", required=False)

    def __init__(
        self, data: Mapping[str, Any] | None, sheet: Sheet, others: Iterable[Character], item: str
    ) -> None:
        super().__init__(data)
        gear = {p.id: p.item.piece + (f" ×{p.units}" if p.units > 1 else "") for p in sheet.gear}
        self.fields["to"] = forms.ChoiceField(
            choices=_named(others),
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "They are no longer in the party."},
        )
        self.fields["item"] = forms.ChoiceField(
            choices={"": "None", **gear},
            initial=item,
            required=False,
            error_messages={"invalid_choice": "You no longer have that."},
        )
        self.order_fields(["to", "item", "units", "copper"])

    def clean(self) -> None:
        typed = self.cleaned_data
        if not self.errors and not (typed["item"] or typed["copper"]):
            raise forms.ValidationError("Choose an item, or enter some coin.")
        typed.update(copper=typed.get("copper") or 0, units=typed.get("units") or 1)
