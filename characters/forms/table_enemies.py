"""These forms add an enemy to the table, edit one, and deal damage to one."""

from dataclasses import asdict, replace

from django import forms

from characters.engine.choices import NOTE_LENGTH
from characters.engine.combat.combatants import Side
from characters.engine.play.moves import D100
from characters.engine.play.tally import MOST_IN_A_POOL
from characters.engine.table import enemies
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import (
    MOST,
    Enemy,
    EnemyTemplate,
    StatBlock,
)
from characters.forms.fields import DiceField, WholeNumberField, damage_kind, figure, tick
from characters.forms.table import LABEL_LENGTH, GmActionForm, name_field, names_at

MOST_AT_ONCE = MOST[Enemy][0]


class StatBlockForm(GmActionForm):
    """This form has the fields of an enemy's stat block."""

    name = name_field()
    max_hp = figure("HP", 1, required=True)
    defense = figure("Defense", required=True)
    attack = figure("Attack score", required=True)
    damage = figure("Damage", required=True)
    notes = forms.CharField(max_length=NOTE_LENGTH, required=False)


class NewEnemyForm(StatBlockForm):
    """This form adds enemies, from a template or not, and can save a template."""

    template, title, verb = "table/new_enemy.html", "Type in an enemy", "Add"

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
                choices={"": "Nobody"} | names_at(self.table),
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
