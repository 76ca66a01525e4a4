"""These forms read what a GM says of a fight, an enemy, a clock or a roll, as one action."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms

from characters.engine.choices import NOTE_LENGTH
from characters.engine.combat.combatants import Side
from characters.engine.dice import DIFFICULTIES, Chance, Check, chance
from characters.engine.play.attempts import RollOptions
from characters.engine.play.moves import D100, Move
from characters.engine.play.resting import CARE_HP
from characters.engine.play.tending import MOST_IN_A_POOL
from characters.engine.table import clocks, enemies, requests, rolls, rounds
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import (
    MOST,
    SEGMENTS,
    TURNS,
    Clock,
    Enemy,
    EnemyTemplate,
    RollRequest,
    StatBlock,
)
from characters.forms.fields import DiceField, WholeNumberField, damage_kind, figure, tick
from characters.forms.playing import EDGES
from characters.forms.previewing import PreviewedForm
from rules.book import Rulebook

LABEL_LENGTH = 60
MOST_AT_ONCE = MOST[Enemy][0]
LEFT = {"invalid_choice": "Someone has left the party since you chose. Choose again."}
Data = Mapping[str, Any] | None


def _name(label: str = "Name", *, required: bool = True) -> forms.CharField:
    return forms.CharField(label=label, max_length=LABEL_LENGTH, required=required)


def _names(table: Table) -> dict[str, str]:
    return {character: record.persona.name for character, record in table.records.items()}


def difficulty() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Difficulty",
        choices={dos: f"{name}: {dos} DoS" for dos, name in DIFFICULTIES.items()},
        coerce=int,
        empty_value=None,
        required=False,
    )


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

    name = _name("What to call it", required=False)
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

    about = _name("What it is for", required=False)
    needs = difficulty()
    edge = forms.TypedChoiceField(
        label="Advantage", choices=EDGES, required=False, empty_value=None, initial=""
    )

    def prepare(self) -> None:
        names = _names(self.table)
        self.fields["key"] = forms.ChoiceField(
            label="Check", choices=checks_in(self.table.book), initial="skill:perception"
        )
        self.fields["who"] = forms.MultipleChoiceField(
            label="Who rolls",
            choices=names,
            initial=list(names),
            widget=forms.CheckboxSelectMultiple,
            error_messages=LEFT | {"required": "Tick at least one character."},
        )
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
        names = {who: name for who, name in _names(self.table).items() if not records[who].is_dead}
        self.fields["sleepers"] = forms.MultipleChoiceField(
            label="Who sleeps",
            choices=names,
            initial=list(names),
            widget=forms.CheckboxSelectMultiple,
            error_messages=LEFT | {"required": "Tick at least one character."},
        )
        self.fields["cared_for"] = forms.MultipleChoiceField(
            label=f"Under long-term care: +{CARE_HP} HP",
            choices=names,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages=LEFT,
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
        names = _names(self.table)
        return [(names[who], move) for who, move in self.action(self.table, lambda: 1).moves]


class StatBlockForm(GmActionForm):
    """This form has the fields of an enemy's stat block."""

    name = _name()
    max_hp = figure("HP", 1, required=True)
    defense = figure("Defense", required=True)
    attack = figure("Attack score", required=True)
    damage = figure("Damage", required=True)
    notes = forms.CharField(max_length=NOTE_LENGTH, required=False)


class NewEnemyForm(StatBlockForm):
    """This form adds enemies, from a template or not, and can save a template."""

    template, title, verb = "table/new_enemy.html", "Add enemies", "Add"

    count = WholeNumberField(label="How many", min_value=0, max_value=MOST_AT_ONCE, initial=1)
    secret = tick("Secret, until you show them")
    ally = tick("On the party's side")
    save = tick("Save as a template", "It goes in this party's bestiary.")
    # Programs send this for a template that stays on the table, under an id.
    keep = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.order_fields(["name", "max_hp", "defense", "attack", "damage", "count"])
        if self.piece_id:
            self.initial = asdict(self.table.scene.find(EnemyTemplate, self.piece_id))

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("count") == 0 and not (values.get("keep") or values.get("save")):
            self.add_error("count", "Add at least one, or save it as a template.")

    def stat_block(self, table: Table) -> StatBlock:
        figures = {name: self.values[name] for name in StatBlockForm.base_fields}
        # A template may hold more than these fields show.
        template = table.scene.get(self.piece_id) if self.piece_id else None
        return (
            replace(template, **figures)
            if isinstance(template, StatBlock)
            else StatBlock(**figures)
        )

    def action(self, table: Table, d100: D100) -> GmAction:
        count, secret, keep = (self.values[name] for name in ("count", "secret", "keep"))
        side: Side = "party" if self.values["ally"] else "enemies"
        return enemies.add(
            table, self.stat_block(table), count, secret=secret, keep=keep, side=side
        )


class EnemyForm(StatBlockForm):
    """This form edits an enemy that is on the table."""

    template = "table/enemy.html"

    # With room for the number that one of several is given.
    name = forms.CharField(max_length=LABEL_LENGTH + len(" 9999"))
    hp = figure("HP now", required=True)
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=MOST_IN_A_POOL)
    bleeding = forms.BooleanField(required=False)
    secret = tick("Secret from the players")

    def prepare(self) -> None:
        enemy = self.table.scene.find(Enemy, self.piece_id)
        self.title, self.fields["max_hp"].label = enemy.name, "Maximum HP"
        self.fields["healed"] = forms.MultipleChoiceField(
            label="Heal an injury",
            choices={each.slug: each.name for each in enemies.injuries_of(self.table, enemy)},
            required=False,
            widget=forms.CheckboxSelectMultiple if enemy.injuries else forms.MultipleHiddenInput,
        )
        if enemy.side == "party":
            self.fields["master"] = forms.ChoiceField(
                label="Companion of",
                help_text="Their player can act for it on the Play tab.",
                choices={"": "Nobody"} | _names(self.table),
                required=False,
            )
        self.order_fields(["name", "master", "hp", "max_hp"])
        self.start_from(asdict(enemy) | {"bleeding": enemy.is_bleeding})
        self.initial.update(hp=enemy.hp, seen=enemy.hp)

    def action(self, table: Table, d100: D100) -> GmAction:
        changes = {k: v for k, v in self.changes.items() if k not in ("hp", "seen", "healed")}
        if "bleeding" in changes:
            changes["cuts"] = int(changes.pop("bleeding"))
        had = table.scene.find(Enemy, self.piece_id).injuries
        changes["injuries"] = tuple(slug for slug in had if slug not in self.values["healed"])
        return enemies.edit(table, self.piece_id, changes, self.values["hp"] - self.values["seen"])


class EnemyHitForm(GmActionForm):
    """This form deals damage to an enemy."""

    template, verb = "table/enemy_hit.html", "Deal damage"

    damage = figure("Damage", 1, required=True)
    kind = damage_kind()
    injury_dice = DiceField("Real dice for the injury")
    critical = tick("Critical hit")
    resisted = tick("It resists: half damage")
    direct = tick("A fall or a fire: no Defense, no Bleeding")

    def prepare(self) -> None:
        self.title = f"Hit {self.table.scene.find(Enemy, self.piece_id).name}"
        self.order_fields(["damage", "critical", "resisted", "direct"])

    def action(self, table: Table, d100: D100) -> GmAction:
        return enemies.wound(table, self.piece_id, enemies.EnemyHit(**self.values), d100)

    @property
    def forecast(self) -> GmAction | None:
        """Return what the hit would do, short of the injury, which the dice decide."""
        if "damage" not in self.values:
            return None
        hit = replace(enemies.EnemyHit(**self.values), critical=False)
        return enemies.wound(self.table, self.piece_id, hit, lambda: 1)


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

    about = _name("What it is for", required=False)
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

    name = _name()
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
