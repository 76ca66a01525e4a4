"""These proposals gain and spend coin, and get and give up possessions."""

from django import forms

from characters.engine import entries as history
from characters.engine.choices import NAME_LENGTH
from characters.engine.entries import CustomItem, Entry
from characters.engine.money import format_coin
from characters.engine.possessions import definition
from characters.engine.shop import shop_item
from characters.engine.trading import new_possession_id
from characters.forms.fields import CoinField, LongTextField, WholeNumberField, how_many, tick
from characters.forms.proposal import Proposal, subject

CUSTOM_KINDS = {
    "gear": "Gear",
    "weapon": "Weapon",
    "armor": "Armor",
    "helmet": "Helmet",
    "greaves": "Greaves",
    "shield": "Shield",
    "relic": "Relic or anything else to wear",
}


class CoinForm(Proposal):
    """This form records coin that was gained, spent or lost."""

    topics = ("creation/money/",)
    home = "gear"
    title = "Gain or spend coin"
    about = (
        "A plain number is silver. There are 100 copper to the silver, and 100 silver to the gold."
    )

    way = forms.ChoiceField(
        label="Which way",
        choices={"in": "Gained", "out": "Spent or lost"},
        initial="in",
        widget=forms.RadioSelect,
    )
    amount = CoinField(signed=True)

    def clean_amount(self) -> int:
        if not (copper := int(self.cleaned_data["amount"])):
            raise forms.ValidationError("That would change nothing.")
        return copper

    def entries(self) -> list[Entry]:
        typed = self.cleaned_data
        copper = -abs(typed["amount"]) if typed["way"] == "out" else typed["amount"]
        return [history.Coin(copper=copper, note=typed["note"])]


class ItemProposal(Proposal):
    """This is the base of the proposals that are about one item."""

    home = "gear"
    template = "proposals/item.html"
    title = "An item"

    item = subject()

    def prepare(self) -> None:
        self.rule = definition(self.build, self.given("item"))
        if self.rule:
            self.title, self.about = f"{self.verb} {self.rule.piece}", self.rule.text
            self.shop_item = shop_item(self.build, self.rule)

    def clean(self) -> None:
        if self.errors or not (self.rule and self.rule.service):
            return
        if isinstance(self.entries()[0], history.Acquire):
            raise forms.ValidationError(f"{self.rule.name} is paid for in the shop, not carried.")


class BuyForm(ItemProposal):
    """This form buys an item, at its listed price or a haggled one."""

    topics = ("creation/money/",)
    verb = "Buy"
    shows_coin_price = True

    quantity = how_many()
    paid = CoinField(label="Haggled price, for all of it", required=False)

    def prepare(self) -> None:
        super().prepare()
        if self.rule and self.rule.lot > 1:
            self.fields["quantity"].label = f"How many lots of {self.rule.lot}"
        if self.rule and self.rule.price is not None:
            listed = format_coin(self.rule.price)
            self.fields["paid"].help_text = f"Leave it empty to pay the listed {listed} for each."

    def entries(self) -> list[Entry]:
        return [history.Buy(**self.cleaned_data)]


class GainForm(ItemProposal):
    """This form takes an item for free."""

    verb = "Take"

    units = how_many()

    def entries(self) -> list[Entry]:
        return [history.Gain(**self.cleaned_data)]


class UseForm(GainForm):
    """This form uses up an item."""

    verb = "Use up"

    def entries(self) -> list[Entry]:
        return [history.Use(**self.cleaned_data)]


class DropForm(GainForm):
    """This form drops an item."""

    verb = "Drop"

    def entries(self) -> list[Entry]:
        return [history.Drop(**self.cleaned_data)]


class SellForm(GainForm):
    """This form sells an item."""

    verb = "Sell"

    copper = CoinField(label="Price that you got, for all of it")

    def prepare(self) -> None:
        super().prepare()
        if self.rule and self.rule.price:
            lot = f" for {self.rule.lot}" if self.rule.lot > 1 else ""
            listed = f"{format_coin(self.rule.price)}{lot}"
            self.fields["copper"].help_text = f"The book's price is {listed}."

    def entries(self) -> list[Entry]:
        return [history.Sell(**self.cleaned_data)]


class CustomItemForm(Proposal):
    """This form makes a custom item or, given `item`, customizes an owned one."""

    home = "gear"
    title = "Add an item of your own"
    verb = "Save"

    item = forms.CharField(widget=forms.HiddenInput, max_length=100, required=False)
    name = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.ChoiceField(choices=CUSTOM_KINDS, initial="gear")
    text = LongTextField(label="What it does", max_length=2000, required=False)
    damage = WholeNumberField(min_value=0, max_value=1000, required=False)
    styles = forms.MultipleChoiceField(
        label="Attacks with", widget=forms.CheckboxSelectMultiple, required=False
    )
    defense = WholeNumberField(min_value=0, max_value=1000, required=False)
    two_hands = tick("It takes both hands")
    tool = tick("It is a tool")
    heavy = tick("It is heavy armor")
    units = how_many()
    paid = CoinField(label="Price paid", required=False, help_text="Empty if it was free.")

    def prepare(self) -> None:
        styles = self.fields["styles"]
        assert isinstance(styles, forms.MultipleChoiceField)
        styles.choices = [(slug, style.name) for slug, style in self.book.styles.items()]
        self.fields["text"].widget.attrs["rows"] = 2
        self.old = definition(self.build, self.given("item"))
        if old := self.old:
            self.title = f"Customize {old.piece}"
            self.about = "Give it a name, figures and notes of its own."
            kinds = CUSTOM_KINDS | {old.kind: CUSTOM_KINDS.get(old.kind, old.kind.capitalize())}
            self.fields["kind"] = forms.ChoiceField(choices=kinds)
            shown = {"name": old.piece, "styles": list(old.styles), "heavy": old.weight == "heavy"}
            for name in ("kind", "text", "damage", "defense", "two_hands", "tool", *shown):
                self.fields[name].initial = shown[name] if name in shown else getattr(old, name)

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("item") and not self.old:
            raise forms.ValidationError("You no longer have that item.")
        if typed.get("damage") is not None and not typed.get("styles"):
            self.add_error("styles", "Choose the style that it attacks with.")
        if typed.get("styles") and typed.get("kind") == "gear":
            typed["kind"] = "weapon"

    def entries(self) -> list[Entry]:
        typed = self.cleaned_data
        figures = {key: typed[key] for key in ("name", "kind", "text", "damage", "two_hands")}
        custom = CustomItem(
            **figures,
            like=self.old.slug if self.old and self.old.slug in self.book.items else "",
            styles=tuple(dict.fromkeys(typed["styles"])),
            defense=typed["defense"] or 0,
            tool=typed["tool"],
            heavy=typed["heavy"],
        )
        keys = {
            "item": new_possession_id(self.build, typed["name"]),
            "custom": custom,
            "quantity": typed["units"],
            "made_from": typed["item"],
            "note": typed["note"],
        }
        return [history.Buy(**keys, paid=typed["paid"]) if typed["paid"] else history.Gain(**keys)]
