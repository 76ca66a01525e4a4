"""No sequence of accepted actions makes coin or items from nothing.

Two characters trade at fixed prices through the real forms and operations, so their wealth in all
changes only by what the GM awards and by what they use up or drop.
"""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from characters.engine.entries import Coin, Drop, Gain, Use
from characters.engine.possessions import name_of
from characters.engine.preview import preview
from characters.files.eda.dossier import bundle_of
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries, set_equipped
from characters.operations.parties.awards import award, undo_award
from characters.operations.parties.gifts import Gift, give
from characters.views.proposals import PROPOSALS
from tests.cast import BOOK, reloaded

pytestmark = pytest.mark.slow

STEPS = 120
WARES = ("hand-axe", "dagger", "leather", "gambeson", "buckler", "bedroll")
MEMENTOS = ("Whetstone", "Hunting trap", "Pebble")
WORTH = {item.name: Fraction(item.price or 0, item.lot) for item in BOOK.items.values()}
WORTH |= dict.fromkeys(MEMENTOS, 300)


def worth(name):
    """A customized thing is named for what it was at first, as "Dagger #7"."""
    return WORTH[name.partition(" #")[0]]


class Market:
    def __init__(self, seed, party, gm, characters):
        self.rng, self.party, self.gm, self.characters = Random(seed), party, gm, characters
        self.awards, self.accepted = {}, Counter()

    def wealth(self):
        """What the characters have and have used up, less what the GM gave."""
        total = -sum(self.awards.values())
        for record in map(reloaded, self.characters):
            build = record.build
            total += build.copper + sum(worth(p.item.name) * p.units for p in record.sheet.gear)
            for _, entry in build.standing():
                if isinstance(entry, Use | Drop) and entry.note == "Gone":
                    total += worth(name_of(build, entry.item)) * entry.units
        return total

    def step(self):
        kinds = ["buy", "customize", "undo"] * 2 + ["sell", "lose", "equip", "give", "rechoose"]
        kind = self.rng.choice([*kinds, "award", "undo_award"])
        self.me, self.other = (
            Character.objects.get(pk=c.pk) for c in self.rng.sample(self.characters, 2)
        )
        self.record, self.intent = reloaded(self.me), Intent(self.me.owner)
        self.owned = self.rng.choice([p for p in self.record.sheet.gear if p.item.lot == 1] or [0])
        self.units = self.rng.choice([1, 1, 2])
        if not self.owned:
            kind = "award"
        try:
            getattr(self, kind)()
        except Refusal:
            return
        self.accepted[kind] += 1

    def form(self, kind, **typed):
        """Send a form as it opens, with these changes and any offer to undo more accepted."""
        opened = PROPOSALS[kind](self.record, typed, bound=False)
        values = {field.name: field.value() for field in opened if field.value() is not None}
        for name, field in opened.fields.items():
            if name.startswith("along_"):
                values[name] = str(self.rng.choice(getattr(field, "choices", [["on"]]))[0])
        form = PROPOSALS[kind](self.record, values | typed, bound=True)
        if not form.is_valid():
            raise Refusal
        shown = preview(self.record, form.entries(), form.differences())
        record_entries(self.me, self.intent, form.entries(), form.differences())
        promised = {change.label: change.after for change in shown.changes.numbers}
        before, after = self.record.sheet.defense.total, reloaded(self.me).sheet.defense.total
        assert (shown.reasons, promised.get("Defense", str(before))) == ([], str(after))

    def buy(self):
        self.form("buy", item=self.rng.choice(WARES), quantity=self.units)

    def customize(self):
        name = f"{self.owned.item.name} #{self.rng.randrange(9)}"
        self.form("custom", item=self.owned.id, name=name, units=self.units)

    def sell(self):
        price = f"{worth(self.owned.item.name) * self.units} cp"
        self.form("sell", item=self.owned.id, units=self.units, copper=price)

    def lose(self):
        way = self.rng.choice(["use", "drop"])
        self.form(way, item=self.owned.id, units=self.units, note="Gone")

    def equip(self):
        set_equipped(self.me, self.intent, self.owned.id, on=self.rng.random() < 0.7)

    def give(self):
        copper = self.rng.choice([0, 700])
        gift = Gift(to=self.other.pk, item=self.owned.id, units=self.units, copper=copper)
        give(self.party, self.me, self.intent, gift)

    def rechoose(self):
        self.form("rechoose", memento=self.rng.choice(MEMENTOS))

    def undo(self):
        self.form("undo", entry=self.rng.choice(list(self.record.build.standing())[:12])[0])

    def award(self):
        item = BOOK.items[self.rng.choice(WARES)]
        entries = [Coin(copper=5000), Gain(item=item.slug)]
        given = award(self.party, Intent(self.gm), [self.me.pk], entries)
        self.awards[given.key] = 5000 + item.price

    def undo_award(self):
        if not self.awards:
            raise Refusal
        key = self.rng.choice(list(self.awards))
        undo_award(self.party, Intent(self.gm), key)
        del self.awards[key]


@pytest.mark.parametrize("seed", range(4))
def test_wealth_is_conserved_and_the_histories_export_as_legal(seed, party, gm, bjorn, maren):
    market = Market(seed, party, gm, [bjorn, maren])
    wealth = market.wealth()
    for step in range(STEPS):
        market.step()
        assert market.wealth() == wealth, f"step {step}"
    assert {"buy", "customize", "undo", "sell", "lose", "give"} <= set(market.accepted)
    for character in Character.objects.filter(party=party):
        dossier = read_character(write_character(bundle_of(character)), BOOK)
        assert (dossier.problems, dossier.record.sheet) == ((), reloaded(character).sheet)
