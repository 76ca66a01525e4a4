"""These forms read what a GM says of a fight, a rest, a clock or a roll, as one action."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms

from characters.engine.combat.checks import RollOptions
from characters.engine.combat.combats import TURNS
from characters.engine.dice import Chance, Check, chance
from characters.engine.encounters.starting import ENEMIES_REACT
from characters.engine.play.moves import D100, Move
from characters.engine.play.resting import CARE_HP
from characters.engine.table import clocks, requests, rolls, rounds
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import SEGMENTS, Clock, RollRequest
from characters.forms.fields import (
    CharactersField,
    Data,
    DiceField,
    WholeNumberField,
    difficulty,
    figure,
    tick,
)
from characters.forms.playing import EDGES
from characters.forms.previewing import PreviewedForm
from rules.book import Rulebook

LABEL_LENGTH = 60
LEFT = {"invalid_choice": "Someone has left the party since you chose. Choose again."}


def name_field(label: str = "Name", *, required: bool = True) -> forms.CharField:
    return forms.CharField(label=label, max_length=LABEL_LENGTH, required=required)


def names_at(table: Table) -> dict[str, str]:
    return {character: record.persona.name for character, record in table.records.items()}


def checks_in(book: Rulebook) -> dict[str, dict[str, str]]:
    """Return the attributes and skills as the choices of a field."""
    skills = sorted(book.skills.values(), key=lambda skill: skill.name)
    return {
        "Attributes": {f"attribute:{slug}": a.name for slug, a in book.attributes.items()},
        "Skills": {f"skill:{s.slug}": s.name for s in skills if not s.retired},
    }


def _clock(label: str, clocks: Iterable[Clock]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices={"": "No clock", **{str(clock.id): clock.name for clock in clocks}},
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": "That clock has been removed."},
    )


def _clocks_to_fill(table: Table) -> dict[str, forms.Field]:
    """Return the fields by which a roll fills a clock, if there is one."""
    labels = {"clock": "A success fills", "danger": "A failure fills"}
    clocks = table.scene.all(Clock)
    return {name: _clock(label, clocks) for name, label in labels.items() if clocks}


class GmActionForm(PreviewedForm):
    """This form becomes a GmAction. It raises IllegalMove if its piece has left the table."""

    template = "table/form.html"
    title: str
    verb = "Save"

    def __init__(self, table: Table, data: Data, piece_id: int = 0) -> None:
        super().__init__(data)
        self.table, self.piece_id = table, piece_id
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the table."""

    def action(self, table: Table, d100: D100) -> GmAction:
        raise NotImplementedError

    def start_from(self, values: Mapping[str, Any]) -> None:
        """Each field also carries what the GM saw, so that only their own changes are made."""
        for name in self.fields.keys() & values.keys():
            self.initial[name], self.fields[name].show_hidden_initial = values[name], True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class FightSettingsForm(GmActionForm):
    """This form has a fight's name and settings."""

    name = name_field("What to call it", required=False)
    landing = forms.ChoiceField(
        label="Hits",
        choices={
            "at-once": "Land by themselves, and can be answered or undone",
            "reaction": "Wait for a character who can react",
            "nod": "Wait for your nod",
        },
        required=False,
        initial="at-once",
        widget=forms.RadioSelect(attrs={"class": "one-to-a-line"}),
    )
    enemies_react = tick("Enemies Dodge, Parry and Block by themselves")


class StartForm(FightSettingsForm):
    """This form starts a fight."""

    title, verb = "Start a fight", "Start"

    def prepare(self) -> None:
        self.initial["enemies_react"] = ENEMIES_REACT

    def action(self, table: Table, d100: D100) -> GmAction:
        name, landing, react = (self.values[n] for n in ("name", "landing", "enemies_react"))
        return rounds.start(table, name, landing or "reaction", enemies_react=react)


class FightForm(FightSettingsForm):
    """This form changes a fight's settings, and sets its round and turn by hand."""

    title = "The fight's settings"

    round = figure("Round", 1, required=True)
    turn = forms.ChoiceField(choices=TURNS, help_text="No character is changed.")

    def prepare(self) -> None:
        self.start_from(asdict(self.table.course.running()))

    def action(self, table: Table, d100: D100) -> GmAction:
        changes = self.changes
        if not changes.get("landing"):
            changes.pop("landing", None)
        return rounds.set_by_hand(table, changes)


class RequestForm(GmActionForm):
    """This form asks some or all of the characters for a roll."""

    title, verb = "Ask for a roll", "Ask"

    about = name_field("What it is for", required=False)
    needs = difficulty()
    edge = forms.TypedChoiceField(
        label="Advantage", choices=EDGES, required=False, empty_value=None, initial=""
    )

    def prepare(self) -> None:
        self.fields["key"] = forms.ChoiceField(
            label="Check", choices=checks_in(self.table.book), initial="skill:perception"
        )
        self.fields["who"] = CharactersField(names_at(self.table), label="Who rolls")
        self.fields |= _clocks_to_fill(self.table)
        self.order_fields(["key", "needs", "who", "about", "clock", "danger", "edge"])

    def action(self, table: Table, d100: D100) -> GmAction:
        who = tuple(dict.fromkeys(self.values["who"]))
        return requests.ask(table, replace(RollRequest(**self.values), who=who))


class PartyRestForm(GmActionForm):
    """This form gives the ticked characters a night's rest."""

    template, title, verb = "table/rest.html", "A night's rest for the party", "Sleep"

    def prepare(self) -> None:
        records = self.table.records
        names = {
            who: name for who, name in names_at(self.table).items() if not records[who].is_dead
        }
        self.fields["sleepers"] = CharactersField(names, label="Who sleeps")
        self.fields["cared_for"] = CharactersField(
            names,
            label=f"Under long-term care that was not rolled here: +{CARE_HP} HP",
            required=False,
        )
        for who in rounds.dying(self.table):
            self.fields[f"dying_{who}"] = forms.ChoiceField(
                label=f"{names[who]} is dying",
                choices={"": "Still dying", "stable": "Stable", "dead": "Dead"},
                required=False,
            )

    @property
    def dying_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("dying_")]

    def action(self, table: Table, d100: D100) -> GmAction:
        said = {who: self.values.get(f"dying_{who}") for who in rounds.dying(table)}
        stable, dead = ([w for w in said if said[w] == word] for word in ("stable", "dead"))
        ticked = self.values.get("sleepers", ()) if self.is_bound else self["sleepers"].initial
        sleepers, cared_for = list(dict.fromkeys(ticked)), self.values.get("cared_for", ())
        return rounds.rest(table, sleepers, cared_for, stable, dead)

    @property
    def nights(self) -> list[tuple[str, Move]]:
        names = names_at(self.table)
        return [(names[who], move) for who, move in self.action(self.table, lambda: 1).moves]


class DiceForm(GmActionForm):
    """This form has the options that all of a GM's rolls share."""

    edges, verb = EDGES, "Roll"

    edge = forms.TypedChoiceField(choices=EDGES, required=False, empty_value=None)
    dice = DiceField("Real dice")
    secret = tick("Roll in secret")

    @property
    def rolls(self) -> bool:
        return True

    @property
    def check(self) -> Check | None:
        raise NotImplementedError

    @property
    def chance(self) -> Chance | None:
        return chance(self.check) if self.check else None


class GmRollForm(DiceForm):
    """This form makes the GM's own roll, or a secret one for the whole party."""

    template, title = "table/roll.html", "Roll"

    about = name_field("What it is for", required=False)
    score = figure("Score")
    needs = difficulty()

    def prepare(self) -> None:
        self.fields |= _clocks_to_fill(self.table)
        self.fields["everyone"] = forms.ChoiceField(
            label="Or roll for the whole party, in secret",
            choices={"": "No", **checks_in(self.table.book)},
            required=False,
        )

    def clean(self) -> None:
        if self.cleaned_data.get("everyone") and self.cleaned_data.get("dice"):
            self.add_error("dice", "One pair of dice cannot stand for the whole party.")
        values = self.cleaned_data
        is_check = values.get("score") is not None and not values.get("everyone")
        if not is_check and (values.get("clock") or values.get("danger")):
            self.add_error("score", "Only your own roll against a score can fill a clock.")

    @property
    def check(self) -> Check | None:
        values = self.values
        if values.get("score") is None or values.get("everyone"):
            return None
        return Check(values["score"], values.get("edge"), values.get("needs") or 0)

    def action(self, table: Table, d100: D100) -> GmAction:
        values = self.values
        if key := values["everyone"]:
            asking = RollOptions(edge=values["edge"], needs=values["needs"])
            return rolls.roll_for_all(table, key, asking, d100)
        title = values["about"] or "A roll"
        rolled = rolls.roll(title, self.check, values["dice"], d100, secret=values["secret"])
        return rolls.filling(table, rolled, values.get("clock"), values.get("danger"))


class ClockForm(GmActionForm):
    """This form adds or edits a clock."""

    template = "table/clock_form.html"

    name = name_field()
    kind = forms.ChoiceField(
        choices={"objective": "Objective", "danger": "Danger", "mission": "Mission"},
        initial="objective",
        widget=forms.RadioSelect,
    )
    segments = forms.TypedChoiceField(
        choices={count: count for count in SEGMENTS},
        coerce=int,
        initial=6,
        widget=forms.RadioSelect,
    )
    filled = WholeNumberField(min_value=0, max_value=max(SEGMENTS), initial=0)
    secret = tick("Secret from the players")

    def prepare(self) -> None:
        others = (clock for clock in self.table.scene.all(Clock) if clock.id != self.piece_id)
        self.fields["after"] = _clock("Linked: begins after", others)
        self.order_fields(["name", "kind", "segments", "filled", "after"])
        self.title, self.verb = "Add a clock", "Add"
        if self.piece_id:
            clock = self.table.scene.find(Clock, self.piece_id)
            self.title, self.verb = clock.name, "Save"
            self.start_from(asdict(clock))

    def clean(self) -> None:
        values = self.cleaned_data
        if not self.errors and values["filled"] > values["segments"]:
            self.add_error("filled", f"It has only {values['segments']} segments.")

    def action(self, table: Table, d100: D100) -> GmAction:
        if self.piece_id:
            return clocks.edit(table, self.piece_id, self.changes)
        return clocks.add(table, Clock(**self.values))
