"""Commands are what a player or a GM asks for, as data: stored in the log, and steps of a file.

They hold ids, keys and numbers alone. `playing.play` plays one.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import Discriminator, Field, TypeAdapter

from characters.engine.combat.combats import Landing, Turn
from characters.engine.play.moves import Place
from rules.facts import DamageKind
from rules.values import Edge, Strict

Id = Annotated[str, MaxLen(100)]
Ids = Annotated[tuple[Id, ...], MaxLen(200)]
Key = Annotated[str, MaxLen(250)]
Keys = Annotated[tuple[Key, ...], MaxLen(100)]
With = Annotated[Key, Field(alias="with")]
Amount = Annotated[int, Interval(ge=0, le=100_000)]
SignedAmount = Annotated[int, Interval(ge=-100_000, le=100_000)]
D100Face = Annotated[int, Interval(ge=1, le=100)]


@dataclass(frozen=True, kw_only=True)
class Base(Strict):
    """Any command can carry real dice, and can overrule what would refuse it."""

    # The dice as thrown, in order. None, or the end of them, leaves a die to the engine.
    dice: Annotated[tuple[D100Face | None, ...], MaxLen(2000)] = ()
    anyway: bool = False
    # The GM lets it through though it cannot be paid for. It takes what there is.
    waived: bool = False
    # The id of the first creature that it summons. Any others count on from there.
    called: Id = ""


@dataclass(frozen=True, kw_only=True)
class Rolling(Base):
    """A command of this kind makes a check, with these options."""

    edge: Edge | None = None
    push: bool = False
    modifier: SignedAmount = 0
    # The DoS that the GM asks for, in place of the usual.
    needs: Amount | None = None
    # The keys of features that are chosen for it, and of any that would apply and should not.
    using: Keys = ()
    without: Keys = ()


@dataclass(frozen=True, kw_only=True)
class Aimed(Rolling):
    """A command of this kind can hit its targets."""

    at: Ids = ()
    style: Key = ""
    # Whether the attack is halved. Left out, every one after a turn's first is.
    second: bool | None = None
    cover: Literal["none", "half", "full"] | None = None
    # It is dark, or the target is invisible.
    dark: bool = False
    # How each target meets the hit, which then lands at once.
    reaction: Key = ""
    guards: Keys = ()
    # The hit waits, whatever the fight's setting. A secret one is kept from the players too.
    waits: bool = False
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class MakeAttack(Aimed):
    """This command attacks with a weapon, or with one of a creature's attacks."""

    do: Literal["attack"] = "attack"
    who: Id
    with_: With = ""


@dataclass(frozen=True, kw_only=True)
class GroupAttack(Aimed):
    """This command has each of several attack once. They take the targets in turn."""

    do: Literal["group-attack"] = "group-attack"
    who: Annotated[tuple[Id, ...], Len(1, 200)]
    with_: With = ""


@dataclass(frozen=True, kw_only=True)
class UsePower(Aimed):
    """This command uses a talent, spell, item or action of the book, or takes up an offer."""

    do: Literal["use"] = "use"
    who: Id
    with_: With = ""
    # For an attack: the weapon. Left out, it is the best that fits.
    weapon: Key = ""
    # For a move or a throw: how far, if not all the way.
    meters: Amount | None = None
    # For what favours one attribute: its slug. Left out, each roll asks.
    attribute: Key = ""
    # For stepping in: the id of the hit. Left out, it is the latest.
    hit: int | None = None


@dataclass(frozen=True, kw_only=True)
class Roll(Rolling):
    """This command makes a check: "initiative", "attribute:str" or "skill:stealth"."""

    do: Literal["roll"] = "roll"
    who: Id
    with_: With = ""
    # The other side's score, in an opposed check.
    against: Amount | None = None
    # The id of the GM's request that it answers.
    request: int | None = None


@dataclass(frozen=True, kw_only=True)
class TakeHit(Rolling):
    """This command lands a hit, with or without a Reaction.

    It is the open hit of id `hit`, or else one of `damage` that the table tells of, or else the
    one that has waited longest.
    """

    do: Literal["take-hit"] = "take-hit"
    who: Id
    hit: int | None = None
    reaction: Key = ""
    guards: Keys = ()
    # Each of these that is given takes the place of the open hit's.
    damage: Amount | None = None
    kind: DamageKind | None = None
    critical: bool | None = None
    direct: bool | None = None
    ranged: bool | None = None
    resisted: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Discard(Base):
    """This command throws away a hit that waits."""

    do: Literal["discard"] = "discard"
    hit: int


@dataclass(frozen=True, kw_only=True)
class Fall(Rolling):
    """This command is a fall, which Acrobatics can halve."""

    do: Literal["fall"] = "fall"
    who: Id
    meters: Amount
    tumble: bool = False


@dataclass(frozen=True, kw_only=True)
class Fear(Rolling):
    """This command takes IP, unless INS resists: by a plain check, or against a score."""

    do: Literal["fear"] = "fear"
    who: Id
    ip: Amount
    against: Amount | None = None


@dataclass(frozen=True, kw_only=True)
class Swap(Base):
    """This command draws a weapon or shield, sheathes one, or both."""

    do: Literal["swap"] = "swap"
    who: Id
    draw: Key = ""
    sheathe: Key = ""


@dataclass(frozen=True, kw_only=True)
class Treat(Rolling):
    """This command has one character treat another, or themselves, outside a fight."""

    do: Literal["treat"] = "treat"
    who: Id
    patient: Id
    # A key of `treating.treatments`.
    with_: With
    improvised: bool = False
    filthy: bool = False
    # The healer's possessions that are used up: against the pain, and against the filth.
    painkiller: Key = ""
    antiseptic: Key = ""


@dataclass(frozen=True, kw_only=True)
class Wait(Base):
    """This command drops from the Vanguard to the Rearguard, for Momentum."""

    do: Literal["wait"] = "wait"
    who: Id


@dataclass(frozen=True, kw_only=True)
class Done(Base):
    """This command says that someone has finished their turn."""

    do: Literal["done"] = "done"
    who: Id


@dataclass(frozen=True, kw_only=True)
class AdjustByHand(Base):
    """This command changes one thing by hand, such as "hp", "condition:prone" or "stable"."""

    do: Literal["adjust"] = "adjust"
    who: Id
    what: Key
    by: SignedAmount = 1


@dataclass(frozen=True, kw_only=True)
class SetCounters(Base):
    """This command sets counters outright, which is how a file holds what no command did."""

    do: Literal["set"] = "set"
    who: Id
    counters: Annotated[dict[str, Annotated[int, Interval(ge=-(10**9), le=10**9)]], MaxLen(1000)]


@dataclass(frozen=True, kw_only=True)
class PutInPlace(Base):
    """This command gives someone a place in the round, or takes them out of the fight."""

    do: Literal["place"] = "place"
    who: Id
    where: Place


@dataclass(frozen=True, kw_only=True)
class Begin(Base):
    """This command starts a fight, at the initiative of round 1."""

    do: Literal["begin"] = "begin"


@dataclass(frozen=True, kw_only=True)
class NextTurn(Base):
    """This command goes on to the next turn. Leaving initiative rolls it for all who have not."""

    do: Literal["turn"] = "turn"
    skips_empty: bool = False
    # The `moment` that its sender saw. It is refused at any other.
    seen: Key | None = None


@dataclass(frozen=True, kw_only=True)
class NextRound(Base):
    """This command passes the turns that are left, and begins a round.

    With a `vanguard` it goes on to their turn, and without one it stops at initiative.
    """

    do: Literal["round"] = "round"
    vanguard: Ids | None = None


@dataclass(frozen=True, kw_only=True)
class SetFight(Base):
    """This command changes the fight's settings, round or turn, and no combatant."""

    do: Literal["set-fight"] = "set-fight"
    round: Annotated[int, Interval(ge=1, le=100_000)] | None = None
    turn: Turn | None = None
    landing: Landing | None = None
    enemies_react: bool | None = None


@dataclass(frozen=True, kw_only=True)
class End(Base):
    """This command ends the fight. A hit that waits goes on waiting."""

    do: Literal["end"] = "end"


# What one combatant does, and what moves the whole fight.
OwnCommand = (
    MakeAttack | UsePower | Roll | TakeHit | Fall | Fear | Swap | Wait | Done | AdjustByHand | Treat
)
FlowCommand = Begin | NextTurn | NextRound | SetFight | End
Command = OwnCommand | FlowCommand | GroupAttack | Discard | SetCounters | PutInPlace
StoredCommand = Annotated[Command, Discriminator("do")]

_ADAPTER: TypeAdapter[Command] = TypeAdapter(StoredCommand)


def as_json(command: Command) -> dict[str, object]:
    """Return the command as it is stored and written in a file, without its defaults."""
    keys = _ADAPTER.dump_python(command, mode="json", by_alias=True, exclude_defaults=True)
    first = {key: keys[key] for key in ("who", "with", "at") if key in keys}
    return {"do": command.do, **first, **keys}


def from_json(stored: object) -> Command:
    return _ADAPTER.validate_python(stored)
