"""These forms take loot, what goes into and out of a party's stash, and payments for services."""

from collections.abc import Mapping
from typing import Any

from django import forms

from characters.engine.choices import NOTE_LENGTH
from characters.engine.money import MOST_COPPER, format_coin
from characters.engine.possessions import Possession
from characters.engine.stash.loot import Loot, read_loot
from characters.engine.words import with_count
from characters.forms.fields import (
    CharactersField,
    CoinField,
    Data,
    LongTextField,
    how_many,
    refuse_newcomers,
)
from rules.book import Item, Rulebook


class LootField(LongTextField):
    """This field takes a typed list of items and coin, and cleans it to `Loot`, or to None."""

    widget = forms.Textarea({"rows": 4, "placeholder": "2 daggers, a silver ring, 3 gp 40 sp"})

    def __init__(self, book: Rulebook, **options: Any) -> None:
        hint = "Items and coin, with commas or a line each. What the book lacks is a custom item."
        super().__init__(**{"max_length": 4000, "help_text": hint, **options})
        self.book = book

    def clean(self, value: Any) -> Loot | None:
        if not (text := super().clean(value)):
            return None
        loot = read_loot(self.book, text)
        if loot.problems or not (loot.lines or loot.copper):
            raise forms.ValidationError(loot.problems or ["Name an item, or some coin."])
        return loot


class LootForm(forms.Form):
    """This form drops loot into the stash."""

    note = forms.CharField(label="Where it was found", max_length=NOTE_LENGTH, required=False)

    def __init__(self, data: Data, book: Rulebook) -> None:
        super().__init__(data)
        self.fields = {"loot": LootField(book), **self.fields}


class TakingForm(forms.Form):
    """This is the base of the forms that take out some of the thing with this id, or else coin."""

    def __init__(self, data: Data, thing: str) -> None:
        super().__init__(data)
        amount = {"units": how_many()} if thing else {"copper": CoinField(label="Coin")}
        self.fields = {**amount, **self.fields}


class ClaimForm(TakingForm):
    """This form claims for one of the player's own characters, who are names by id."""

    def __init__(self, data: Data, thing: str, own: Mapping[str, str], chosen: str) -> None:
        super().__init__(data, thing)
        self.fields["character"] = forms.ChoiceField(
            label="For",
            choices=dict(own),
            initial=chosen,
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "They are no longer in the party."},
        )


class SpendForm(TakingForm):
    """This form pays from the party's purse, or gives up a thing."""

    note = forms.CharField(label="What for", max_length=NOTE_LENGTH, required=False)


class GoodsForm(forms.Form):
    """This form takes some of a character's possession, coin, or both."""

    units = how_many(required=False)
    copper = CoinField(label="Coin", required=False)

    def __init__(self, data: Data, gear: list[Possession], item: str) -> None:
        super().__init__(data)
        names = {p.id: with_count(p.item.piece, p.units) for p in gear}
        self.fields["item"] = forms.ChoiceField(
            choices={"": "None", **names},
            initial=item,
            required=False,
            error_messages={"invalid_choice": "You no longer have that."},
        )
        self.order_fields(["item", "units", "copper"])

    def clean(self) -> None:
        typed = self.cleaned_data
        if not self.errors and not (typed["item"] or typed["copper"]):
            raise forms.ValidationError("Choose an item, or enter some coin.")
        typed.update(copper=typed.get("copper") or 0, units=typed.get("units") or 1)


class SplitForm(forms.Form):
    """This form splits coin among some of a party, given as names by id."""

    copper = CoinField(label="Coin to split")

    def __init__(self, data: Data, names: Mapping[str, str], purse: int) -> None:
        super().__init__(data, initial={"copper": format_coin(min(purse, MOST_COPPER))})
        self.purse, self.names = purse, names
        self.fields["among"] = CharactersField(names, "Check who shares.")

    def clean(self) -> None:
        refuse_newcomers(self, self.names)

    def clean_copper(self) -> int:
        if (copper := int(self.cleaned_data["copper"])) > self.purse:
            raise forms.ValidationError(f"The party's purse holds only {format_coin(self.purse)}.")
        return copper

    def outcome(self) -> tuple[int, int] | None:
        """Return each share and what stays in the purse, for the form as it stands."""
        if self.is_bound and not self.is_valid():
            return None
        copper = self.cleaned_data["copper"] if self.is_bound else min(self.purse, MOST_COPPER)
        if not (count := len(set(self["among"].value()))):
            return None
        return copper // count, self.purse - copper // count * count


class ServiceForm(forms.Form):
    """This form pays for a service from one of `purses`, which are copper by "own" or "party"."""

    units = how_many()
    paid = CoinField(label="Haggled price, for all of it", required=False)

    def __init__(self, data: Data, service: Item, purses: Mapping[str, int]) -> None:
        super().__init__(data)
        self.service = service
        whose = {"own": "Your purse", "party": "The party's purse"}
        self.fields["purse"] = forms.ChoiceField(
            label="Pay from",
            choices={key: f"{whose[key]} ({format_coin(held)})" for key, held in purses.items()},
            initial="own",
            widget=forms.RadioSelect,
        )

    def clean(self) -> None:
        if not self.errors and not 0 < self.price <= MOST_COPPER:
            self.add_error("paid", f"Type a price from 1 cp to {format_coin(MOST_COPPER)}.")

    @property
    def price(self) -> int:
        typed = getattr(self, "cleaned_data", {})
        listed = (self.service.price or 0) * typed.get("units", 1)
        return int(listed if typed.get("paid") is None else typed["paid"])

    @property
    def told(self) -> str:
        return with_count(self.service.name, self.cleaned_data["units"])
