"""This form reads an attack, a spell or another action as a command."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms

from characters.engine.combat import options, using_powers
from characters.engine.combat.checks import Attempt
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Command, MakeAttack, UsePower
from characters.engine.combat.declarations import Declaration
from characters.engine.combat.modifiers import OptionalModifier
from characters.engine.combat.playing import play
from characters.engine.play.moves import IllegalMove
from characters.engine.play.rolls import with_offers
from characters.engine.turn.aiming import (
    NOBODY,
    Crowd,
    Target,
    check_aim,
    crowds_of,
    offered_against,
    targets_of,
)
from characters.engine.turn.keys import ActionCommand, key_of
from characters.engine.turn.menu import out_of_turn
from characters.engine.turn.summaries import aim_of
from characters.forms.fields import difficulty, figure, tick
from characters.forms.playing import CheckForm, NamesField
from characters.queries.play_log import line_id_of
from characters.topics import about_roll

# The value of the button that aims at nobody who is at the table.
_SOMEONE_ELSE = "someone-else"
# The value of the button that aims at all of a long list.
_EVERYONE = "everyone"
# A longer list of targets begins unticked, since an area seldom holds them all.
_MOST_TICKED = 8
_COVERS = {"": "As the GM has it", "none": "None", "half": "Half", "full": "Full"}


def questions_of(declaration: Declaration | None) -> list[str]:
    """Return the keys of a `UsePower` that this action leaves to whoever takes it."""
    if not declaration:
        return []
    asks = {
        "attribute": declaration.power.feature.asks_for_attribute,
        "meters": declaration.reach is not None or declaration.activity.hurls,
    }
    return [name for name, is_asked in asks.items() if is_asked]


def attribute_field(who: Combatant) -> forms.ChoiceField:
    names = {slug: line.attribute.name for slug, line in who.profile.attributes.items()}
    return forms.ChoiceField(
        label="Attribute", choices={"": "Ask at each roll"} | names, required=False
    )


class HitField(forms.IntegerField):
    """This field takes a hit's number on a player's page, and gives the id of its line."""

    widget = forms.HiddenInput

    def clean(self, value: Any) -> int | None:
        if (number := super().clean(value)) is None:
            return None
        if not (line_id := line_id_of(number)):
            raise forms.ValidationError("That hit is not in the log.")
        return line_id


class ActionForm(CheckForm):
    """This form aims an action and chooses its options. None of them has to be filled in."""

    template = "play/action.html"
    someone_else, everyone = _SOMEONE_ELSE, _EVERYONE

    at = NamesField(required=False)
    hit = HitField(required=False, min_value=1)
    second = tick("Second attack this turn: half the chance")
    dark = tick("The target is unseen")
    cover = forms.ChoiceField(label="The target's cover", choices=_COVERS, required=False)
    meters = figure("Meters, if not all the way")

    def __init__(
        self, combat: Combat, data: Mapping[str, Any] | None, key: str, bare: ActionCommand
    ) -> None:
        super().__init__(combat, bare.who, data)
        self.key, self.bare, profile = key, bare, combat[bare.who].profile
        self.rollable = profile.rollables.get(key)
        self.topics = about_roll(key, self.rollable) if self.rollable else ()
        declaration = self._declaration(combat, bare)
        if not (declaration and declaration.weapon):
            del self.fields["second"], self.fields["dark"], self.fields["cover"]
        elif isinstance(bare, UsePower) and len(profile.attacks) > 1:
            lines = {a.id: f"{a.weapon.name}, {a.style.name}" for a in profile.attacks}
            self.fields["weapon"] = forms.ChoiceField(
                label="Weapon", choices={"": "The best that fits"} | lines, required=False
            )
        if "attribute" in questions_of(declaration):
            self.fields["attribute"] = attribute_field(combat[bare.who])
        if declaration and declaration.rolls and not declaration.weapon:
            self.fields["needs"] = difficulty(declaration.attempts[0].rollable.needs)
        if "meters" not in questions_of(declaration):
            del self.fields["meters"]

    @cached_property
    def option(self) -> options.ActionOption | None:
        """Return the listing of an action that is no declaration, such as drawing a weapon."""
        listed = options.options(self.combat, self.who)
        return next((option for option in listed if key_of(option) == self.key), None)

    @cached_property
    def declaration(self) -> Declaration | None:
        """Return the declaration with the options as chosen, aimed at the first of the targets."""
        return self._declaration(self.combat, self._previewed)

    @cached_property
    def targets(self) -> list[Target]:
        with suppress(IllegalMove):
            if declaration := self._declaration(self.combat, self._aimed(self.combat, ())):
                return targets_of(declaration)
        return []

    @property
    def aim(self) -> str:
        return aim_of(self.declaration.activity) if self.declaration else ""

    @property
    def turn_warning(self) -> str:
        action = self.declaration or self.option
        warning = out_of_turn(self.combat, self.who, action.cost) if action else ""
        if warning and self.declaration and self.declaration.follows_an_attack:
            return f"{warning} It would be a second attack this round, at half the chance."
        return warning

    @property
    def takes_several(self) -> bool:
        return bool(
            self.declaration and self.declaration.activity.most != 1 and len(self.targets) > 1
        )

    @property
    def offers_everyone(self) -> bool:
        return bool(
            self.declaration
            and not self.declaration.activity.most
            and len(self.targets) > _MOST_TICKED
        )

    @property
    def crowds(self) -> list[Crowd]:
        return crowds_of(self.targets)

    @property
    def single_targets(self) -> list[Target]:
        in_crowds = {target.id for crowd in self.crowds for target in crowd.members}
        return [target for target in self.targets if target.id not in in_crowds]

    @property
    def ticked(self) -> list[str]:
        """Return the targets that are ticked. What reaches all of a few begins with all of them."""
        if (
            self.is_bound
            or not self.declaration
            or self.declaration.activity.most
            or self.offers_everyone
        ):
            return list(self._at)
        return [target.id for target in self.targets]

    @property
    def attempt(self) -> Attempt | None:
        return self.declaration.attempts[0] if self.declaration and self.declaration.rolls else None

    @property
    def offered(self) -> list[OptionalModifier]:
        attempts = [self.attempt, *(target.attempt for target in self.targets)]
        return offered_against([attempt for attempt in attempts if attempt])

    @property
    def extras(self) -> list[forms.BoundField]:
        """Return the fields that are folded away."""
        names = ("needs", "cover", "modifier", "meters", "second", "dark")
        return [self[name] for name in names if name in self.fields]

    @property
    def has_extras(self) -> bool:
        return any(field.value() for field in self.extras if field.name != "needs")

    def command(self, combat: Combat) -> Command:
        # A released form has no `moment`, and never named a target.
        if self.data.get("moment") and not self.values.get("at") and self.takes_several:
            raise IllegalMove("Tick at least one target.")
        named = tuple(at and combat[at].id for at in dict.fromkeys(self._at))
        command = self._aimed(combat, named)
        if declaration := self._declaration(combat, command):
            check_aim(declaration)
        return command

    def preview(self) -> None:
        play(self.combat, self._aimed(self.combat, self._at or self._first), lambda: 1)

    @property
    def _at(self) -> tuple[str, ...]:
        if _EVERYONE in (named := self.values.get("at", ())):
            return tuple(target.id for target in self.targets)
        return tuple(NOBODY if at == _SOMEONE_ELSE else at for at in named)

    @property
    def _first(self) -> tuple[str, ...]:
        return tuple(target.id for target in self.targets[:1])

    @property
    def _previewed(self) -> ActionCommand:
        known = {target.id for target in self.targets}
        with suppress(IllegalMove):
            chosen = tuple(at for at in self._at if at in known)
            return self._aimed(self.combat, chosen[:1] or self._first)
        return self.bare

    def _aimed(self, combat: Combat, at: tuple[str, ...]) -> ActionCommand:
        values, asking = self.values, self.options
        command = replace(self.bare, **self.overruling)
        if not isinstance(command, MakeAttack | UsePower):
            return command
        if isinstance(command, UsePower):
            weapon, meters = values.get("weapon", ""), values.get("meters")
            command = replace(command, weapon=weapon, meters=meters, hit=values.get("hit"))
            command = replace(command, attribute=values.get("attribute", ""))
        command = replace(
            command,
            at=at,
            edge=asking.edge,
            push=asking.push,
            modifier=asking.modifier,
            needs=asking.needs,
            second=asking.second or None,
            cover=values.get("cover") or None,
            dark=values.get("dark", False),
            dice=(asking.dice,) if asking.dice else (),
        )
        return with_offers(combat, command, asking.offers)

    @staticmethod
    def _declaration(combat: Combat, command: ActionCommand) -> Declaration | None:
        """Why a declaration cannot be planned is told by playing it."""
        with suppress(IllegalMove):
            if isinstance(command, MakeAttack | UsePower):
                return using_powers.declaration_of(combat, using_powers.as_use(combat, command))
        return None
