"""This module judges a roll of a pool of d20s, and what it costs the character."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from characters.engine.words import signed
from characters.marrow.engine.choosing import NotAllowed
from characters.marrow.engine.rules import Figures
from characters.marrow.engine.sheet import COUNTERS, LUCK, Pool, PoolKind, Sheet

FACES = range(1, 21)
MOST_DICE = 30
# This many successes make a hit with a weapon that ignores armor. It is our ruling.
_BLUDGEONING_NEEDS = 1
_UNSHIFTED = "DC"


class Die(NamedTuple):
    """A die is one d20 of a roll, with the successes that it is worth."""

    face: int
    successes: int
    # It failed, and Luck was spent on it.
    is_turned: bool


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """An attempt is what the player says about a roll before the dice are thrown."""

    # A talent or the profession applies to a challenge.
    skilled: bool = False
    shift: int = 0
    one_handed: bool = False
    # The successes that the GM asks for, or the target's armor.
    needed: int | None = None
    pays_ap: bool = False


@dataclass(frozen=True, kw_only=True)
class Roll:
    """A roll keeps all that it was judged by, so a later change of sheet does not rewrite it."""

    kind: PoolKind
    name: str
    faces: tuple[int, ...]
    dc: int
    needed: int | None = None
    typed: bool = False
    ap: int = 0
    # The places of the dice that Luck has turned.
    turned: tuple[int, ...] = ()
    all_or_nothing: bool = False
    half_harm: bool = False
    hp_before: int = 0
    wounding: int = 0
    # For rolling it again. The oldest stored rolls lack them.
    slug: str = ""
    attempt: Attempt = Attempt()
    ignores_armor: bool = False
    stops_reactions: bool = False
    # The table may allow each of these, so they are marked in the log and not refused.
    unpaid_ap: int = 0
    extra_dice: int = 0
    is_carried: bool = True

    @property
    def dice(self) -> list[Die]:
        return [
            Die(face, self._worth(face) or int(place in self.turned), place in self.turned)
            for place, face in enumerate(self.faces)
        ]

    @property
    def successes(self) -> int:
        rolled = sum(die.successes for die in self.dice)
        return 0 if self.all_or_nothing and rolled < (self.needed or 0) else rolled

    @property
    def failed(self) -> list[int]:
        """These are the positions of the dice that Luck could still turn."""
        return [place for place, die in enumerate(self.dice) if not die.successes]

    @property
    def is_hit(self) -> bool:
        return self.kind == "attack" and self.needed is not None and self.successes >= self.needed

    @property
    def spare(self) -> int:
        """This many dice were not needed to hit, when those that count twice are used first."""
        if not self.is_hit:
            return 0
        worths = sorted((die.successes for die in self.dice), reverse=True)
        return sum(before >= (self.needed or 0) for before in accumulate(worths[:-1], initial=0))

    @property
    def harm(self) -> int:
        total = sum(self.faces[place] for place in self.failed) if self.kind == "casting" else 0
        return total // 2 if self.half_harm else total

    @property
    def costs(self) -> dict[str, int]:
        """The roll took this much from each gauge."""
        return {"hp": min(self.harm, self.hp_before), "ap": self.ap, "luck": len(self.turned)}

    @property
    def verdict(self) -> str:
        if self.needed is None:
            return self._count
        met, missed = ("A hit", "A miss") if self.kind == "attack" else ("Passed", "Failed")
        return f"{met if self.successes >= self.needed else missed}: {self._count.lower()}"

    @property
    def consequences(self) -> str:
        if self.harm:
            is_fatal = 0 < self.hp_before <= self.harm
            return f"The bones pay {self.harm} HP{', which leaves none' if is_fatal else ''}."
        if self.is_hit:
            return " ".join(self._damage())
        if self.kind == "attack" and self.needed is None:
            reach = f"up to {self.successes}" if self.successes else "no"
            return f"It hits a target with {reach} armor."
        if self.kind == "challenge" and not self.successes and self.needed != 0:
            return "It cannot be tried again." if len(self.faces) == 1 else "It goes badly wrong."
        return ""

    # These names were released, and programs may use them.
    upshot = consequences

    def _damage(self) -> Iterator[str]:
        if self.ignores_armor:
            yield "Armor does not stop it, and the target loses 1 armor."
        elif self.needed == 1:
            yield "The target loses its last armor, and is staggered and helpless."
        elif self.needed:
            yield "The target loses 1 armor."
        else:
            yield "With no armor, the target is helpless."
        if self.spare:
            dice = "1 die is" if self.spare == 1 else f"{self.spare} dice are"
            yield f"{dice} spare: roll {self.spare}d20 and take that from its HP."
        else:
            yield "No die is spare."
        if wounds := self.wounding:
            given_up = "1 success" if wounds == 1 else f"{wounds} successes"
            yield f"Wounding gives up {given_up} to take {wounds}d20 straight from its HP."
        if self.ignores_armor:
            yield f"It may react with any incantation, cast with {self._count.lower()}."
        if self.stops_reactions:
            yield "It cannot react again this round."

    @property
    def _count(self) -> str:
        return f"{self.successes or 'No'} success{'' if self.successes == 1 else 'es'}"

    def _worth(self, face: int) -> int:
        return 2 if face == FACES[-1] else int(face >= self.dc)


def dc_of(sheet: Sheet, pool: Pool, attempt: Attempt) -> int:
    figures = sheet.build.rules.figures
    dc = figures.challenge.skilled if attempt.skilled and pool.kind == "challenge" else pool.dc
    shift = attempt.shift + attempt.one_handed * pool.one_handed_shift
    return dc + max(-figures.most_shift, min(shift, figures.most_shift))


def roll_pool(
    sheet: Sheet, pool: Pool, attempt: Attempt, faces: Sequence[int], *, typed: bool = False
) -> Roll:
    """Judge the faces. There may be more than the pool has, from Help, except in a casting."""
    if pool.kind == "casting" and len(faces) > pool.dice.value:
        raise NotAllowed(f"{pool.rule.name} can be cast with {pool.dice} dice at most.")
    if attempt.pays_ap and (left := sheet.gauges["ap"].left) < pool.ap:
        raise NotAllowed(f"{pool.rule.name} takes {pool.ap} AP, with {left} left.")
    return Roll(
        kind=pool.kind,
        name=pool.rule.name,
        faces=tuple(faces),
        dc=dc_of(sheet, pool, attempt),
        needed=_BLUDGEONING_NEEDS if pool.ignores_armor else attempt.needed,
        typed=typed,
        ap=pool.ap * attempt.pays_ap,
        all_or_nothing=pool.rule is LUCK and sheet.build.has("skilled-luck"),
        half_harm=sheet.build.has("half-harm"),
        hp_before=sheet.gauges["hp"].left,
        wounding=pool.wounding,
        slug=pool.rule.slug,
        attempt=attempt,
        ignores_armor=pool.ignores_armor,
        stops_reactions=pool.stops_reactions,
        unpaid_ap=0 if attempt.pays_ap else pool.ap,
        extra_dice=max(0, len(faces) - pool.dice.value),
        is_carried=pool.is_carried,
    )


def with_luck(sheet: Sheet, roll: Roll) -> Roll:
    """The highest failed die is turned, since in a casting it hurts the most."""
    if not roll.failed:
        raise NotAllowed("No die of that roll has failed.")
    if not sheet.gauges["luck"].left:
        raise NotAllowed("There is no Luck left.")
    return replace(roll, turned=(*roll.turned, max(roll.failed, key=roll.faces.__getitem__)))


def settling(sheet: Sheet, before: Roll | None, after: Roll | None) -> dict[str, int]:
    """Return the differences that a roll makes to the counters, if nothing else has moved them."""
    paid, due = (roll.costs if roll else {} for roll in (before, after))
    differences: dict[str, int] = {}
    for slug in COUNTERS:
        if more := due.get(slug, 0) - paid.get(slug, 0):
            differences |= sheet.gauges[slug].leaving(sheet.gauges[slug].left - more)
    return differences


class DcBox(NamedTuple):
    """A box is one face of a d20, with the shift that brings each kind of DC to it."""

    face: int
    challenge: str
    attack: str

    @property
    def dc_of(self) -> PoolKind | None:
        """This is the kind of roll, if any, whose DC is this face before any shift."""
        if self.challenge == _UNSHIFTED:
            return "challenge"
        return "attack" if self.attack == _UNSHIFTED else None


def dc_lines(figures: Figures) -> dict[str, list[DcBox]]:
    """Return the sheet's two lines of twenty boxes, skilled and unskilled."""

    def mark(shift: int) -> str:
        return "" if abs(shift) > figures.most_shift else signed(shift) if shift else _UNSHIFTED

    return {
        name: [
            DcBox(n, mark(n - figures.challenge.of(skilled)), mark(n - figures.attack.of(skilled)))
            for n in FACES
        ]
        for name, skilled in (("Skilled", True), ("Unskilled", False))
    }


# These names were released, and programs may use them.
Box = DcBox
