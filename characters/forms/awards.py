"""These forms take what a GM awards, and what players give each other."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from characters.engine import entries as history
from characters.engine.choices import NOTE_LENGTH
from characters.engine.entries import MOST_XP, Entry
from characters.engine.sheet import Sheet
from characters.engine.shop import SHELVES
from characters.engine.words import listed
from characters.forms.fields import CharactersField, CoinField, WholeNumberField, how_many
from characters.forms.proposal import Proposal
from characters.forms.stash import GoodsForm
from rules.book import TIERS, Rulebook

_NAMES = TypeAdapter(dict[str, str])


class PartyAwardForm(forms.Form):
    """This form awards XP, coin and an item to some of a party, given as names by id."""

    # The names that the page listed, as JSON, by which the GM is told who has come or gone since.
    offered = forms.CharField(widget=forms.HiddenInput, required=False)
    xp = WholeNumberField(label="XP each", min_value=-MOST_XP, max_value=MOST_XP, required=False)
    coin = CoinField(
        label="Coin each", signed=True, required=False, help_text='To take some, write "-12".'
    )
    units = how_many(required=False)
    note = forms.CharField(label="What it is for", max_length=NOTE_LENGTH, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        names: Mapping[str, str],
        book: Rulebook,
        npcs: Mapping[str, str] | None = None,
    ) -> None:
        self.names, offered = dict(names), json.dumps(names)
        self.seen = self.names
        if data is not None:
            with suppress(ValidationError):
                self.seen = _NAMES.validate_json(data.get("offered", ""))
            # If the form is shown again, it lists the party as it is now.
            data = data.copy()
            data["offered"] = offered
        super().__init__(data, initial={"offered": offered})
        everyone = self.names | {pk: f"{name} (NPC)" for pk, name in (npcs or {}).items()}
        self.fields["to"] = CharactersField(everyone, "Check who gets it.", initial=list(names))
        items = [
            item
            for item in book.items.values()
            if not (item.retired or item.innate or item.service)
        ]
        shelves = {
            name: {item.slug: item.piece for item in items if item.kind in kinds}
            for name, kinds in SHELVES.values()
        }
        self.fields["item"] = forms.ChoiceField(choices={"": "None", **shelves}, required=False)
        self.order_fields(["to", "xp", "coin", "item", "units", "note"])

    def clean(self) -> None:
        if joined := [name for pk, name in self.names.items() if pk not in self.seen]:
            self.add_error(
                None,
                f"{listed(joined)} joined while you were writing, so nothing is awarded yet. "
                "Tick them if they get it too, then award it again.",
            )
        ticked = self["to"].data
        if left := [n for pk, n in self.seen.items() if pk in ticked and pk not in self.names]:
            self.errors.pop("to", None)
            self.add_error(
                None,
                f"{listed(left)} left while you were writing, so nothing is awarded yet. "
                "Award it again for the others.",
            )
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
    """This is the base of a GM's exceptions. Each needs a reason, since the sheet shows it."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["note"].label, self.fields["note"].required = "Reason", True


class GrantForm(ExceptionProposal):
    """This form gives a character a talent for free."""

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
    """This form adds to one of a character's numbers, or takes from it."""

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


class GiftForm(GoodsForm):
    """This form gives an item or coin to one of `others`, who are names by id."""

    def __init__(
        self, data: Mapping[str, Any] | None, sheet: Sheet, others: Mapping[str, str], item: str
    ) -> None:
        super().__init__(data, sheet.gear, item)
        self.fields["to"] = forms.ChoiceField(
            choices=dict(others),
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "They are no longer in the party."},
        )
        self.order_fields(["to"])
