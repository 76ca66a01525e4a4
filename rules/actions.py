"""Actions and triggers are the effects that do something in play, and outcomes are what follows."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import Discriminator

from rules.facts import DamageKind, Nature
from rules.values import Amount, CostAmount, Label, Percent, Slug, Slugs, Strict

Rounds = Annotated[int, Interval(ge=0, le=100)]
Sides = Annotated[int, Interval(ge=0, le=100)]
# The meters in one step of a throw.
THROW_STEP = 5
# A friend is oneself or an ally.
Aim = Literal["self", "ally", "friend", "enemy", "marked"]
Moment = Literal[
    "turn-start",
    "move",
    "hit",
    "kill",
    "attacked",
    "incoming",
    "ally-incoming",
    "parry",
    "block",
    "guard",
    "hurt",
    "injury",
    "zero-hp",
]


@dataclass(frozen=True, kw_only=True)
class Directed(Strict):
    """An outcome of this kind falls on each target, or else on whoever acts."""

    to: Literal["targets", "self"] = "targets"


@dataclass(frozen=True, kw_only=True)
class Strike(Strict):
    """This outcome is an attack with a weapon, whose roll is the action's."""

    do: Literal["strike"] = "strike"
    # How many times the weapon's own damage counts, and the share of the whole that is dealt.
    times: Annotated[int, Interval(ge=1, le=10)] = 1
    percent: Percent = 100
    adds_dos: bool = True
    both_weapons: bool = False
    skips_defense: bool = False


@dataclass(frozen=True, kw_only=True)
class Damage(Directed):
    """This outcome is a hit with no weapon. `die` is the sides of a die that is added."""

    do: Literal["damage"] = "damage"
    amount: CostAmount = 0
    die: Sides = 0
    adds_dos: bool = False
    adds_fist: bool = False
    kind: DamageKind = "physical"
    # As a fall does, it skips Defense, causes no Bleeding and allows no Reaction.
    direct: bool = False
    # How far it hurls the target. A shorter throw deals its share of `amount`, by whole steps.
    meters: CostAmount = 0


@dataclass(frozen=True, kw_only=True)
class Give(Directed):
    """This outcome adds to a pool, or takes from it. AP that is taken comes off the next turn."""

    do: Literal["give"] = "give"
    what: Literal["hp", "temporary-hp", "ip", "reactions", "ap", "points"]
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class Revive(Directed):
    """This outcome raises someone from 0 HP, even from death."""

    do: Literal["revive"] = "revive"
    hp: Annotated[int, Interval(ge=1, le=100)]


@dataclass(frozen=True, kw_only=True)
class Stabilize(Directed):
    """This outcome makes the dying stable."""

    do: Literal["stabilize"] = "stabilize"


@dataclass(frozen=True, kw_only=True)
class Kill(Directed):
    """This outcome is death, whatever HP was left."""

    do: Literal["kill"] = "kill"


@dataclass(frozen=True, kw_only=True)
class Afflict(Directed):
    """This outcome gives a condition, or a level of one. With no `rounds`, it stays."""

    do: Literal["afflict"] = "afflict"
    condition: Slug
    rounds: Rounds = 0
    # After a hit: the damage that must get through.
    least_damage: CostAmount = 0
    # A curse gives it again each night, and keeps rest from lifting it.
    curse: bool = False


@dataclass(frozen=True, kw_only=True)
class Relieve(Directed):
    """This outcome ends a condition, or a level of one."""

    do: Literal["relieve"] = "relieve"
    condition: Slug
    # Where a curse gives the condition, it lifts that curse instead.
    curse: bool = False


@dataclass(frozen=True, kw_only=True)
class Activate(Directed):
    """This outcome puts the rule's lasting effects on someone, for `rounds` or the fight."""

    do: Literal["activate"] = "activate"
    rounds: Rounds = 0
    outlasts_fight: bool = False
    # How many nights' rest end what outlasts the fight. With 0, the first does.
    days: Annotated[int, Interval(ge=0, le=1000)] = 0
    # How many rolls a note for the next check lasts.
    rolls: Annotated[int, Interval(ge=1, le=10)] = 1


@dataclass(frozen=True, kw_only=True)
class Mark(Directed):
    """This outcome marks someone, in place of whoever had the rule's mark."""

    do: Literal["mark"] = "mark"


@dataclass(frozen=True, kw_only=True)
class WearOff(Strict):
    """This outcome ends the injury or condition that has it, after a die's roll of rounds."""

    do: Literal["wear-off"] = "wear-off"
    die: Annotated[int, Interval(ge=1, le=100)]


@dataclass(frozen=True, kw_only=True)
class Stride(Strict):
    """This outcome moves whoever acts: by `meters`, or else by their Speed."""

    do: Literal["stride"] = "stride"
    meters: CostAmount = 0


@dataclass(frozen=True, kw_only=True)
class Intercept(Strict):
    """This outcome stops the attack that set off a trigger, takes it, or takes half of it."""

    do: Literal["intercept"] = "intercept"
    how: Literal["cancel", "take", "share"]


@dataclass(frozen=True, kw_only=True)
class Summon(Strict):
    """This outcome brings a creature to its summoner's side. It attacks on its STR."""

    do: Literal["summon"] = "summon"
    name: Label
    hp: Annotated[int, Interval(ge=1, le=999)]
    defense: CostAmount = 0
    strength: CostAmount = 50
    damage: CostAmount = 2
    # How many nights' rest end it. With 0 it stays.
    days: Annotated[int, Interval(ge=0, le=1000)] = 0

    @property
    def stay(self) -> str:
        return {0: "", 1: " until a night's rest"}.get(self.days, f" for {self.days} days")


ActionOutcome = Annotated[
    Strike
    | Damage
    | Give
    | Revive
    | Stabilize
    | Kill
    | Afflict
    | Relieve
    | Activate
    | Mark
    | WearOff
    | Stride
    | Intercept
    | Summon,
    Discriminator("do"),
]
ActionOutcomes = Annotated[tuple[ActionOutcome, ...], MaxLen(6)]


@dataclass(frozen=True, kw_only=True)
class Activity(Strict):
    """An activity is what an action and a trigger share: a cost, targets, a roll and outcomes.

    It also spends one of its rule's uses, or one of its item if that is used up. Where it hits a
    target, its other outcomes on that target follow only if the hit lands.
    """

    # It tells apart the activities of one rule.
    name: Annotated[str, MaxLen(40)] = ""
    ap: Annotated[int, Interval(ge=0, le=2)] = 0
    ip: CostAmount = 0
    hp: CostAmount = 0
    reactions: Annotated[int, Interval(ge=0, le=10)] = 0
    points: CostAmount = 0
    when: Slugs = ()
    at: Aim = "self"
    # How many it can be aimed at. 0 is any number, and all unless some are named.
    most: Annotated[int, Interval(ge=0, le=40)] = 1
    # "check:agi" or "skill:medicine", and the DoS that it needs.
    roll: Slug = ""
    dos: Annotated[int, Interval(ge=0, le=10)] = 0
    # Each target rolls the best of these attributes: against the roll, if there is one.
    resisted_by: Slugs = ()
    nature: Nature | None = None
    then: ActionOutcomes = ()
    # What follows if the roll fails, or a target resists.
    otherwise: ActionOutcomes = ()

    @property
    def strike(self) -> Strike | None:
        return next((outcome for outcome in self.then if isinstance(outcome, Strike)), None)

    @property
    def hurls(self) -> int:
        """Return how many meters it can throw its target."""
        return max((each.meters for each in self.then if isinstance(each, Damage)), default=0)

    @property
    def intercept(self) -> Intercept | None:
        return next((outcome for outcome in self.then if isinstance(outcome, Intercept)), None)


@dataclass(frozen=True, kw_only=True)
class ActionEffect(Activity):
    """This effect is something that its owner can choose to do."""

    do: Literal["action"] = "action"


@dataclass(frozen=True, kw_only=True)
class TriggerEffect(Activity):
    """This effect is offered to its owner at certain moments, or happens by itself."""

    do: Literal["trigger"] = "trigger"
    moments: Annotated[tuple[Moment, ...], Len(1, 20)]
    automatic: bool = False
