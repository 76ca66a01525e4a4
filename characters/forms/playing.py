"""These forms read a roll, a hit, a rest or a change to a pool. Each becomes one move."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from characters.engine.combat import landing, options
from characters.engine.combat.checks import PUSH_IP, Attempt, RollOptions
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Command, Roll, TakeHit
from characters.engine.combat.modifiers import OptionalModifier
from characters.engine.combat.playing import play
from characters.engine.combat.rollables import INITIATIVE
from characters.engine.defenses import ActiveDefense
from characters.engine.dice import Chance
from characters.engine.play import hits, tending
from characters.engine.play.moves import D100, Move, Report
from characters.engine.play.resting import CARE_HP, night_of_rest
from characters.engine.play.rolls import roll_command
from characters.engine.record import Record
from characters.engine.table.scene import RollRequest
from characters.forms.fields import DiceField, damage_kind, difficulty, figure, tick
from characters.forms.previewing import PreviewedForm
from characters.topics import about_roll

EDGES = {"disadvantage": "Disadvantage", "": "Even", "advantage": "Advantage"}
_OPTION_FIELDS = ("edge", "push", "needs", "second", "offers", "dice", "against", "their_dice")


class NamesField(forms.MultipleChoiceField):
    """This field takes ticked modifiers. The engine ignores any that has left the sheet."""

    def valid_value(self, value: str) -> bool:
        return True


class MoveForm(PreviewedForm):
    """A move form turns what a player sent into a move, and can preview it."""

    template: str
    # The GM's "do it anyway" also waives what cannot be paid.
    by_gm = False

    def move(self, record: Record, d100: D100) -> Move:
        raise NotImplementedError

    def preview(self) -> object:
        """Return what can be told before the dice. Raise IllegalMove where the move would."""
        return None


class CheckForm(MoveForm):
    """A check form has the options that every check shares, and becomes a command."""

    edges = EDGES

    edge = forms.ChoiceField(choices=EDGES, required=False)
    push = tick(f"Push: advantage for {PUSH_IP} IP")
    offers = NamesField(required=False)
    modifier = figure("Modifier", -tending.MOST_IN_A_POOL)
    dice = DiceField("Real dice")
    anyway = tick("Do it anyway")

    def __init__(self, combat: Combat, who: str, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.combat, self.who, self.combatant = combat, who, combat[who]

    def command(self, combat: Combat) -> Command:
        raise NotImplementedError

    @property
    def overruling(self) -> dict[str, Any]:
        """Return the keys by which a command passes what stands against it."""
        anyway = self.values.get("anyway", False)
        return {"anyway": anyway, "waived": anyway and self.by_gm}

    @property
    def options(self) -> RollOptions:
        values = {name: self.values[name] for name in _OPTION_FIELDS if name in self.values}
        values |= {"edge": values.get("edge") or None, "offers": tuple(values.get("offers", ()))}
        return RollOptions(**values, modifier=self.values.get("modifier") or 0)


class RollForm(CheckForm):
    """This form rolls an attribute, a skill or initiative, perhaps at the GM's request."""

    template = "play/roll.html"

    against = figure("Opponent's score")
    their_dice = DiceField("Opponent's real dice")

    def __init__(
        self,
        combat: Combat,
        who: str,
        data: Mapping[str, Any] | None,
        key: str,
        asked: RollRequest | None = None,
    ) -> None:
        super().__init__(combat, who, data)
        self.key, self.rollable, self.asked = key, combat[who].profile.rollables[key], asked
        self.topics = about_roll(key, self.rollable)
        if key == INITIATIVE or asked:
            del self.fields["against"], self.fields["their_dice"]
        else:
            self.fields["needs"] = difficulty(self.rollable.needs)

    def clean(self) -> None:
        if self.cleaned_data.get("their_dice") and self.cleaned_data.get("against", 0) is None:
            self.add_error("against", "Their dice need a score to be judged against.")

    @property
    def attempt(self) -> Attempt | None:
        return options.attempt_of(self.combat, self.command(self.combat))

    def command(self, combat: Combat) -> Command:
        command = roll_command(combat, self.who, self.key, self.options)
        if (asked := self.asked) and isinstance(command, Roll):
            edge = command.edge or asked.edge
            command = replace(command, request=asked.id, needs=asked.needs, edge=edge)
        return replace(command, **self.overruling)

    def preview(self) -> None:
        play(self.combat, self.command(self.combat), lambda: 1)


class HitForm(CheckForm):
    """This form takes a hit, with or without a Reaction."""

    template = "play/hit.html"
    topics = tuple(
        f"combat/{slug}/"
        for slug in ("damage", "critical-hit", "dodge", "parry", "block", "falling")
    )
    attacker = ""
    # The id of the waiting hit that it answers.
    answers: int | None = None

    damage = figure("Damage", 1, required=True)
    critical = tick("Critical hit")
    kind = damage_kind()
    resisted = tick("Resisted: half damage")
    direct = tick("A fall or a fire: no Defense, no Bleeding")
    reaction = forms.CharField(required=False, max_length=200)
    guards = NamesField(required=False)
    injury_dice = DiceField("Real dice for the injury")

    @property
    def has_extras(self) -> bool:
        """Whether any of the fields that are folded away is filled in."""
        folded = ("kind", "resisted", "direct", "injury_dice", "modifier")
        return any(self[name].value() for name in folded)

    @property
    def hit(self) -> hits.Hit:
        plain = ("kind", "critical", "resisted", "direct", "reaction", "injury_dice")
        return hits.Hit(
            damage=self.values.get("damage", 0),
            asking=self.options,
            offers=tuple(self.values.get("guards", ())),
            **{name: self.values[name] for name in plain if name in self.values},
        )

    @property
    def reactions(self) -> dict[str, tuple[ActiveDefense, Chance]]:
        """Return each Reaction, with its chance before the player's options."""
        situation = landing.facing(self.combat, self.combat[self.who], None)
        return {
            key: (active, landing.reacting(situation, active, RollOptions()).chance)
            for key, active in self.combatant.profile.reactions.items()
        }

    @property
    def attempt(self) -> Attempt | None:
        is_known = self.hit.reaction in self.combatant.profile.reactions
        return options.attempt_of(self.combat, self.command(self.combat)) if is_known else None

    @property
    def guards_offered(self) -> list[OptionalModifier]:
        kind, direct = self.hit.kind, self.hit.direct or None
        told = TakeHit(who=self.who, hit=self.answers, damage=0, kind=kind, direct=direct)
        return options.guards(self.combat, told)

    def preview(self) -> dict[str, list[int]]:
        forecast = options.forecast(self.combat, self.command(self.combat))
        return forecast if self.hit.damage else {}

    def command(self, combat: Combat) -> TakeHit:
        command = hits.hit_command(combat, self.who, self.hit, self.answers)
        return replace(command, **self.overruling)


class RestForm(MoveForm):
    """This form takes a night's rest."""

    template = "play/rest.html"

    cared_for = forms.BooleanField(
        label=f"Under long-term care: +{CARE_HP} HP",
        help_text="For care that was not rolled here.",
        required=False,
    )

    def __init__(self, record: Record, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.record = record

    def move(self, record: Record, d100: D100) -> Move:
        return night_of_rest(record, cared_for=self.values.get("cared_for", False))

    def preview(self) -> Report:
        return self.move(self.record, lambda: 1).report


class PoolForm(MoveForm):
    """This form changes a pool. A value is set from the one seen, so a change since survives."""

    template = "play/pool.html"

    amount = figure("Amount", required=True)
    how = forms.ChoiceField(choices={"lose": "Lose", "gain": "Gain", "set": "Set"})
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=100_000)

    def __init__(self, record: Record, data: Mapping[str, Any] | None, pool: tending.Pool) -> None:
        super().__init__(data)
        self.gauge = tending.gauges(record.sheet)[pool]
        self.fields["seen"].initial = self.gauge.left

    def move(self, record: Record, d100: D100) -> Move:
        pool, amount, how = self.gauge.pool, self.values["amount"], self.values["how"]
        if (pool, how) == ("temporary-hp", "gain"):
            return tending.gain_temporary_hp(record, amount)
        change = {"lose": -amount, "gain": amount, "set": amount - self.values["seen"]}[how]
        return tending.change_pool(record, pool, change)
