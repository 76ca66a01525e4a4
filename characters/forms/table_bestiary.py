"""This form adds enemies or allies from the bestiary, or made from a character."""

from collections.abc import Iterable, Iterator, Mapping

from django import forms

from characters.engine.play.moves import D100
from characters.engine.record import Record
from characters.engine.table import enemies
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import EnemyTemplate
from characters.forms.candidates import Candidate, creature_candidates
from characters.forms.fields import Data, WholeNumberField, tick
from characters.forms.table import GmActionForm
from characters.forms.table_enemies import MOST_AT_ONCE
from rules.book import Creature
from rules.search import LONGEST_QUERY, SearchIndex, SearchText


class BestiaryForm(GmActionForm):
    """This form searches all that can be put on the table, and adds the one that is picked."""

    template, title = "table/bestiary.html", "Add enemies"

    q = forms.CharField(
        label="Search",
        max_length=LONGEST_QUERY,
        required=False,
        widget=forms.SearchInput(
            attrs={"autocomplete": "off", "placeholder": "Wolf, bandit, a character…"}
        ),
    )
    count = WholeNumberField(label="How many", min_value=1, max_value=MOST_AT_ONCE, initial=1)
    secret = tick("Secret")
    ally = tick("On the party's side")

    def __init__(
        self, table: Table, data: Data, creatures: Iterable[Creature], npcs: Mapping[str, Record]
    ) -> None:
        self.candidates = {each.key: each for each in _candidates(table, creatures, npcs)}
        super().__init__(table, data)
        gone = "That is no longer in the bestiary."
        self.fields["pick"] = forms.ChoiceField(
            choices={key: key for key in self.candidates},
            error_messages={"required": "Choose one.", "invalid_choice": gone},
        )

    @property
    def found(self) -> list[Candidate]:
        everything = list(self.candidates.values())
        if query := self.values.get("q"):
            return SearchIndex(everything, lambda each: each.words).search(query)
        return everything

    def action(self, table: Table, d100: D100) -> GmAction:
        values = self.values
        block = self.candidates[values["pick"]].stat_block
        if values["ally"]:
            return enemies.add(table, block, values["count"], secret=values["secret"], side="party")
        return enemies.add(table, block, values["count"], secret=values["secret"])


def _candidates(
    table: Table, creatures: Iterable[Creature], npcs: Mapping[str, Record]
) -> Iterator[Candidate]:
    for kept in table.scene.all(EnemyTemplate):
        words = SearchText(kept.name, labels=["Template"], text=kept.notes)
        yield Candidate(f"template:{kept.id}", words, kept)
    yield from creature_candidates(sorted(creatures, key=lambda each: each.name.casefold()))
    for label, records in ("NPC", npcs), ("Character", table.records):
        for who, record in records.items():
            words = SearchText(record.persona.name, labels=[label])
            yield Candidate(f"character:{who}", words, record)
