"""These forms ask "What should I buy?", and buy one of its ways whole."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from characters.engine.build import Build
from characters.engine.entries import Entry
from characters.engine.money import MOST_COPPER, format_coin
from characters.engine.record import Record
from characters.engine.state import Differences
from characters.engine.worth.purchases import (
    Purchases,
    are_known,
    from_text,
    priced,
    putting_on,
    rule_of,
)
from characters.engine.worth.scope import DAMAGE, LASTING
from characters.engine.worth.weighing import known_enemies
from characters.forms.fields import CoinField, WholeNumberField
from characters.forms.proposal import Proposal
from rules.book import Item

_MOST_XP_TO_SPEND = 500
UNKNOWN_PURCHASE = "That names something that is not in this character's rules."


def known_purchases(build: Build, text: str) -> Purchases | None:
    """Return the purchases that an address names, or None if the rules lack any."""
    try:
        purchases = from_text(text)
    except ValueError:
        return None
    return purchases if are_known(build, purchases) else None


class SpendingForm(forms.Form):
    """This form asks for an aim and an enemy, and for amounts other than those in hand."""

    xp = WholeNumberField(
        label="XP to spend", min_value=0, max_value=_MOST_XP_TO_SPEND, required=False
    )
    coin = CoinField(label="Coin to spend", required=False, max_length=40)

    def __init__(self, record: Record, query: Mapping[str, Any], enemy: str) -> None:
        typed = {name: query[name] for name in ("aim", "xp", "coin") if name in query}
        super().__init__({"aim": DAMAGE, "enemy": enemy} | typed)
        build, lines = record.build, record.sheet.trainable
        self.xp_in_hand = min(max(build.xp, 0), _MOST_XP_TO_SPEND)
        self.copper_in_hand = max(build.copper, 0)
        skills = [(f"skill:{slug}", line.skill.name) for slug, line in lines.items()]
        aims = [(DAMAGE, "Hit harder"), (LASTING, "Last longer"), ("Get better at", skills)]
        enemies = [(slug, each.name) for slug, each in known_enemies(build.book).items()]
        self.fields["aim"] = forms.ChoiceField(label="I want to", choices=aims)
        self.fields["enemy"] = forms.ChoiceField(label="Against", choices=enemies)
        self.fields["xp"].widget.attrs["placeholder"] = self.xp_in_hand
        self.fields["coin"].widget.attrs["placeholder"] = format_coin(self.copper_in_hand)

    def clean_xp(self) -> int:
        return self.xp_in_hand if (xp := self.cleaned_data["xp"]) is None else int(xp)

    def clean_coin(self) -> int:
        copper = self.cleaned_data["coin"]
        return min(self.copper_in_hand if copper is None else int(copper), MOST_COPPER)


class WayForm(Proposal):
    """This form makes several purchases at once, and equips the gear among them."""

    home = "what_to_buy"
    template = "proposals/way.html"
    title = "Buy it all"
    verb = "Buy"
    shows_coin_price = True

    way = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self.purchases = known_purchases(self.build, self.given("way")) or ()
        self.lines = priced(self.build, self.purchases)
        if len(self.lines) == 1:
            self.title = self.lines[0].name

    def clean(self) -> None:
        rules = (rule_of(self.build, purchase) for purchase in self.purchases)
        if not self.purchases:
            raise forms.ValidationError(UNKNOWN_PURCHASE)
        if any(isinstance(rule, Item) and rule.service for rule in rules):
            raise forms.ValidationError("A service is paid for in the shop, not carried.")

    def entries(self) -> list[Entry]:
        return [replace(purchase, note=self.cleaned_data["note"]) for purchase in self.purchases]

    def differences(self) -> Differences:
        return putting_on(self.record, self.purchases)
