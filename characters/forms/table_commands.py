"""These forms read what a GM has a combatant or a group do, as one command."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms

from characters.engine.combat import commands, options
from characters.engine.combat.checks import PUSH_IP, Attempt
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.commands import Command
from characters.engine.combat.current_values import has_acted
from characters.engine.combat.landing import likeliest_reaction
from characters.engine.combat.modifiers import OptionalModifier
from characters.engine.combat.playing import play
from characters.engine.dice import Chance, Check
from characters.engine.play.moves import D100, IllegalMove, Objection, Shortfall
from characters.engine.play.tally import MOST_IN_A_POOL
from characters.engine.play.tending import POOLS
from characters.engine.state import ATTACKS_MADE
from characters.engine.table import enemies, requests
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.fighting import act, combat_of
from characters.engine.table.scene import Enemy, RollRequest
from characters.engine.table.tracker import Row, Tracker, key_of
from characters.forms.actions import attribute_field, questions_of
from characters.forms.fields import Data, difficulty, figure, tick
from characters.forms.table import LEFT, DiceForm, GmActionForm, checks_in

_NUMBERS = [*POOLS.items(), ("ap", "AP")]
# A preview throws this, since nothing follows from it.
_A_PLAIN_FAILURE = 98


class CommandForm(DiceForm):
    """This form becomes a command of one combatant's, which is previewed and can be overruled."""

    template = "table/command.html"
    # The names of the fields that stand above the chance, and below it.
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ("modifier",)

    modifier = figure("Modifier", -MOST_IN_A_POOL)
    anyway = tick("Do it anyway")

    def __init__(
        self, table: Table, data: Data, piece_id: int = 0, who: str = "", line_id: int = 0
    ) -> None:
        if not who and not line_id:
            who = str(table.scene.find(Enemy, piece_id).id)
        self.tracker, self.line_id = Tracker(table, with_secrets=True), line_id
        self.combat = self.tracker.combat
        self.who = self.combat[who or table.course.open_hit(line_id).blow.target]
        super().__init__(table, data, piece_id)

    def command(self) -> Command:
        raise NotImplementedError

    def action(self, table: Table, d100: D100) -> GmAction:
        return act(table, self.command(), d100)

    @property
    def said(self) -> dict[str, Any]:
        """Return the values so far, which before anything is sent are those that it opens with."""
        return self.values if self.is_bound else dict(self.initial)

    @property
    def rolling(self) -> dict[str, Any]:
        """Return the keys that every command with a roll has."""
        said = self.said
        return {
            "edge": said.get("edge"),
            "modifier": said.get("modifier") or 0,
            "dice": (said["dice"],) if said.get("dice") else (),
            "anyway": bool(said.get("anyway")),
            "waived": bool(said.get("anyway")),
        }

    def previewed(self) -> Command:
        """Return the command whose check is shown."""
        return self.command()

    @cached_property
    def attempt(self) -> Attempt | None:
        try:
            return options.attempt_of(self.combat, self.previewed())
        except IllegalMove:
            return None

    @cached_property
    def refusal(self) -> IllegalMove | None:
        try:
            play(self.combat, self.command(), lambda: _A_PLAIN_FAILURE)
        except IllegalMove as reason:
            return reason
        return None

    @property
    def can_overrule(self) -> bool:
        return isinstance(self.refusal, Objection | Shortfall)

    @property
    def rolls(self) -> bool:
        return self.attempt is not None

    @property
    def check(self) -> Check | None:
        return self.attempt.check if self.attempt else None

    @property
    def chance(self) -> Chance | None:
        return self.attempt.chance if self.attempt else None

    @property
    def fields_above(self) -> list[forms.BoundField]:
        return [self[name] for name in self.above]

    @property
    def fields_below(self) -> list[forms.BoundField]:
        return [self[name] for name in self.below]


class _Keys(forms.MultipleChoiceField):
    """This field takes keys whose list follows from the other fields, so the engine judges them."""

    def valid_value(self, value: Any) -> bool:
        return bool(value.isprintable()) and len(value) <= 250


class ActForm(CommandForm):
    """This form has a combatant attack, or take any other of their options."""

    template = "table/act.html"

    using = _Keys(required=False)
    second = tick("Halve it as a second attack")
    dark = tick("In the dark, or at the invisible")
    push = tick(f"Push: advantage, for {PUSH_IP} IP")
    no_opening = tick("Leave that advantage out")
    meters = figure("Meters, if not all the way")

    def prepare(self) -> None:
        self.options = {key_of(each): each for each in options.options(self.combat, self.who.id)}
        self.fields["option"] = forms.ChoiceField(
            choices={key: key for key in self.options},
            required=False,
            error_messages={"invalid_choice": "That can no longer be done."},
        )
        self.fields["at"] = forms.MultipleChoiceField(
            choices=dict.fromkeys([*self.combat.combatants, ""], ""),
            required=False,
            error_messages=LEFT,
        )

        self.fields["attribute"] = attribute_field(self.who)

    def open_on(self, option: str) -> None:
        """Start from the option of this key or, given none, from the usual attack."""
        if option and option not in self.options and not self.is_bound:
            raise IllegalMove("That can no longer be done.")
        self.initial["option"] = option
        self.initial["at"] = self._usual_target()
        self.title = f"{self.who.name}{' attacks' if self.attacks else ': ' + self.chosen.name}"

    @property
    def key(self) -> str:
        if key := self.said.get("option"):
            return str(key)
        own = [key for key, each in self.options.items() if each.command.do == "attack"]
        # A creature's first attack is its usual one, however likely the others are.
        lines = self.who.profile.attacks if self.who.creature else ()
        return f"attack:{lines[0].id}" if lines else next(iter(own or self.options))

    @property
    def chosen(self) -> options.ActionOption:
        return self.options[self.key]

    @property
    def attacks(self) -> dict[str, options.ActionOption]:
        """Return the attacks to choose among, if it is one."""
        found = {key: each for key, each in self.options.items() if each.group == "attack"}
        return found if self.key in found else {}

    @property
    def targets(self) -> list[Combatant]:
        return [self.combat[who] for who in self.chosen.targets] if self.chosen.most else []

    @property
    def aims(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, self.said.get("at", ()))))

    @property
    def victim(self) -> Row | None:
        return self.tracker.rows[self.aims[0]] if len(self.aims) == 1 and self.chosen.most else None

    @property
    def advantage_source(self) -> str:
        victim = self.victim if self.attacks and self.attempt else None
        openings = enemies.openings_of(victim.who) if victim else {}
        return next(iter(openings.values()), "")

    @property
    def choices(self) -> list[OptionalModifier]:
        """Return what the table must be asked about, since the engine cannot know."""
        offered = self.attempt.offered if self.attempt else ()
        return [each for each in offered if not (each.is_forced or each.barred)]

    @property
    def fields_above(self) -> list[forms.BoundField]:
        return [self[name] for name in questions_of(self.chosen.declaration)]

    @property
    def fields_below(self) -> list[forms.BoundField]:
        names = ["second", "dark"] if self.attacks else []
        names += ["push"] if self.who.ip >= PUSH_IP else []
        names += [] if self.who.is_character or self.who.secret else ["secret"]
        return [self[name] for name in (*names, "modifier")]

    def command(self) -> Command:
        command, said = self.chosen.command, self.said
        if not isinstance(command, commands.MakeAttack | commands.UsePower):
            return replace(command, anyway=bool(said.get("anyway")))
        if isinstance(command, commands.UsePower):
            asked = {
                name: said[name] for name in questions_of(self.chosen.declaration) if name in said
            }
            command = replace(command, **asked)
        leaves_out = said.get("no_opening") and self.victim
        command = replace(
            command,
            **self.rolling,
            at=self.aims if self.chosen.most and (self.targets or self.attacks) else command.at,
            using=tuple(said.get("using", ()))[:100],
            without=tuple(enemies.openings_of(leaves_out.who)) if leaves_out else (),
            second=said.get("second") or None,
            dark=bool(said.get("dark")),
            push=bool(said.get("push")),
            secret=bool(said.get("secret")) and not self.who.is_character,
        )
        # A program that names no option was written for hits that wait, and for no count of AP.
        is_plain = self.is_bound and "option" not in self.data
        return replace(command, waits=True, anyway=True) if is_plain else command

    def _usual_target(self) -> list[str]:
        """One tends to stay on whom one attacked last."""
        events = (e for e in reversed(self.table.course.events) if not e.undone)
        aims = (e.report.aimed_at for e in events if e.combatant == self.who.id)
        possible = [target.id for target in self.targets]
        return [aim for aim in (*aims, *possible) if aim in possible][:1]


class GroupAttackForm(CommandForm):
    """This form has the enemies of one group attack, and take the ticked targets in turn."""

    template = "table/group_attack.html"

    def prepare(self) -> None:
        group = enemies.group_of(self.table, self.piece_id)
        standing = [self.combat[str(enemy.id)] for enemy in group if not enemy.is_defeated]
        self.members = sorted(standing or [self.who], key=has_acted)
        self.title = f"{group[0].group} × {len(self.members)}"
        self.targets = [each for each in self.combat.enemies_of(self.who) if not each.is_down]
        self.attacks = {line.id: line for line in self.who.profile.attacks}
        self.fields["count"] = figure("How many attack", 1, required=True)
        self.fields["attack"] = forms.ChoiceField(
            choices={key: line.weapon.name for key, line in self.attacks.items()}
        )
        self.fields["at"] = forms.MultipleChoiceField(
            label="Spread among",
            choices={each.id: each.name for each in self.combat.enemies_of(self.who)},
            widget=forms.CheckboxSelectMultiple,
            error_messages=LEFT | {"required": "Tick at least one target."},
        )
        self.initial = {
            "count": sum(not has_acted(each) for each in self.members) or len(self.members),
            "attack": next(iter(self.attacks)),
            "at": [each.id for each in self.targets],
        }
        self.above, self.below = ("at", "count"), ("secret", "modifier")
        del self.fields["dice"]

    @property
    def second_attacks(self) -> int:
        """Return how many of the attackers have attacked this round."""
        return sum(self.combat[who].state[ATTACKS_MADE] > 0 for who in self.command().who)

    def command(self) -> commands.GroupAttack:
        said = self.said
        return commands.GroupAttack(
            who=tuple(each.id for each in self.members[: said.get("count")]),
            with_=said.get("attack", ""),
            at=tuple(dict.fromkeys(said.get("at", ()))),
            secret=bool(said.get("secret")),
            **self.rolling,
        )

    def previewed(self) -> Command:
        group = self.command()
        return commands.MakeAttack(
            who=group.who[0], with_=group.with_, at=group.at[:1], **self.rolling
        )


class DefendForm(CommandForm):
    """This form meets an open hit with a Reaction, or lets it land."""

    template = "table/defend.html"

    guards = _Keys(required=False)

    def prepare(self) -> None:
        self.hit = self.table.course.open_hit(self.line_id)
        self.title = f"{self.who.name} is hit for {self.hit.blow.damage}"
        self.answers = {
            getattr(each.command, "reaction", ""): each
            for each in options.answers(self.combat, self.line_id)
        }
        self.fields["reaction"] = forms.ChoiceField(
            choices=dict.fromkeys([*self.answers, ""], ""), required=False
        )
        self.initial["reaction"] = likeliest_reaction(self.combat, self.who, self.hit.blow)

    def command(self) -> commands.TakeHit:
        return commands.TakeHit(
            who=self.who.id,
            hit=self.line_id,
            reaction=self.said.get("reaction", ""),
            guards=tuple(self.said.get("guards", ()))[:100],
            **self.rolling,
        )

    @property
    def choices(self) -> list[OptionalModifier]:
        guards = options.guards(self.combat, self.command())
        return [each for each in guards if not (each.is_forced or each.barred)]

    @property
    def forecast(self) -> dict[str, list[int]]:
        return {} if self.refusal else options.forecast(self.combat, self.command())


class CombatantCheckForm(CommandForm):
    """This form rolls any attribute or skill of one combatant."""

    above = ("key", "needs", "against")

    needs = difficulty()
    against = figure("Opponent's score")

    def prepare(self) -> None:
        self.title = f"{self.who.name} rolls"
        self.fields["key"] = forms.ChoiceField(label="Check", choices=checks_in(self.table.book))
        self.initial["key"] = f"attribute:{next(iter(self.table.book.attributes))}"

    def command(self) -> Command:
        said = self.said
        return commands.Roll(
            who=self.who.id,
            with_=said.get("key", ""),
            needs=said.get("needs"),
            against=said.get("against"),
            **self.rolling,
        )


class MoraleForm(CommandForm):
    """This form tests morale: INS, alone or against the CHA of whoever would break it."""

    above = ("against",)

    against = figure("Against a CHA of")

    def prepare(self) -> None:
        self.title = f"{self.who.name}'s morale"
        self.fields["against"].help_text = "Left empty, it is a plain INS check."

    def command(self) -> Command:
        against = self.said.get("against")
        return commands.Roll(
            who=self.who.id, with_="attribute:ins", against=against, **self.rolling
        )


class FearForm(CommandForm):
    """This form takes IP from someone whose INS does not resist."""

    above = ("ip", "against")

    ip = figure("IP at stake", 1, required=True)
    against = figure("Against a score of")

    def prepare(self) -> None:
        self.title = f"{self.who.name} faces fear"

    def command(self) -> Command:
        ip, against = self.said.get("ip") or 0, self.said.get("against")
        return commands.Fear(who=self.who.id, ip=ip, against=against, **self.rolling)


class FallForm(CommandForm):
    """This form deals the damage of a fall."""

    above, verb = ("meters", "tumble"), "Fall"

    meters = figure("Meters", 1, required=True)
    tumble = tick("Roll Acrobatics to halve it")

    def prepare(self) -> None:
        self.title, self.initial["tumble"] = f"{self.who.name} falls", True

    @property
    def rolls(self) -> bool:
        return bool(self.said.get("tumble"))

    def command(self) -> Command:
        meters = self.said.get("meters") or 0
        return commands.Fall(who=self.who.id, meters=meters, tumble=self.rolls, **self.rolling)


class AnswerForm(CommandForm):
    """This form makes a roll that the GM has asked for, in the place of the player."""

    def prepare(self) -> None:
        self.table.scene.find(RollRequest, self.piece_id)
        self.command()
        self.title = f"{self.who.name} rolls {self.attempt.rollable.title if self.attempt else ''}"

    def command(self) -> Command:
        roll = commands.Roll(who=self.who.id, request=self.piece_id, **self.rolling)
        return requests.as_asked(self.table, roll)


class NumberForm(GmActionForm):
    """This form takes from, adds to or sets one of a combatant's numbers."""

    # A panel gives the focus to a required field, and a phone's keyboard would hide the rest.
    use_required_attribute = False

    what = forms.ChoiceField(label="Number", choices=_NUMBERS)
    amount = figure("Amount", required=True)
    how = forms.ChoiceField(choices={"lose": "Lose", "gain": "Gain", "set": "Set"})

    def __init__(self, table: Table, data: Data, who: str) -> None:
        self.who = who
        super().__init__(table, data)

    def action(self, table: Table, d100: D100) -> GmAction:
        what, amount, how = (self.values[name] for name in ("what", "amount", "how"))
        now = getattr(combat_of(table)[self.who], what.replace("-", "_"))
        by = {"lose": -amount, "gain": amount, "set": amount - now}[how]
        return act(table, commands.AdjustByHand(who=self.who, what=what, by=by), d100)
