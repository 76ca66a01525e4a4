"""These values let each number on the sheet show how it was worked out."""

from dataclasses import dataclass, field

from characters.engine.words import signed, with_minus
from rules.effects import Note
from rules.values import Edge


@dataclass(frozen=True)
class Part:
    """A part is one labelled term of a number's sum."""

    label: str
    amount: int
    # The score that it is a share of, as in "half of INS 40".
    of: int | None = None

    @property
    def named(self) -> str:
        return self.label if self.of is None else f"({self.label} {self.of})"

    @property
    def change(self) -> str:
        return signed(self.amount)


@dataclass(frozen=True)
class Remark:
    """A remark is a talent, trait, item or ailment that bears on a number without being in it."""

    source: str
    text: str
    edge: Edge | None = None
    amount: int = 0
    # It applies to every roll. Otherwise the player says when it does.
    always: bool = False
    # All that it does in play.
    note: Note | None = field(default=None, compare=False)
    # The key of its source, by which a command names it.
    key: str = field(default="", compare=False)


@dataclass(frozen=True)
class Number:
    """A number is a value on the sheet, with the parts that add up to it and any remarks."""

    label: str
    parts: tuple[Part, ...]
    remarks: tuple[Remark, ...] = ()
    # Remarks that come with what it is built on, which a sheet shows once, over there.
    inherited: tuple[Remark, ...] = ()

    @property
    def value(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def all_remarks(self) -> tuple[Remark, ...]:
        return self.remarks + self.inherited

    @property
    def sum(self) -> str:
        """Write out the sum, as in "INS 40 + 6 bought - 5 Open Helmet"."""
        if not self.parts:
            return "0"
        first, *rest = self.parts
        if first.of is not None:
            start = f"{first.amount} {first.named}" if rest else f"{first.label} {first.of}"
        elif first.amount or rest:
            start = f"{first.label} {first.amount}".replace(" -", " −")
        else:
            start = first.label
        terms = (f"{part.change[0]} {abs(part.amount)} {part.named}" for part in rest)
        return " ".join((start, *terms))

    def __str__(self) -> str:
        return with_minus(self.value)


def half_of(name: str, score: int) -> Part:
    return Part(f"half of {name}", score // 2, of=score)


def tens_digit_of(name: str, score: int) -> Part:
    return Part(f"tens digit of {name}", score // 10, of=score)


def total(parts: list[Part]) -> int:
    return sum(part.amount for part in parts)


def within(parts: list[Part], least: int | None = None, most: int | None = None) -> list[Part]:
    """Add the part that holds the total to its limits, so that the parts still add up."""
    value = total(parts)
    if most is not None and value > most:
        return [*parts, Part(f"over the cap of {most}", most - value)]
    if least is not None and value < least:
        return [*parts, Part(f"to stay at {least}", least - value)]
    return parts


def number(
    label: str,
    parts: list[Part],
    remarks: tuple[Remark, ...] = (),
    inherited: tuple[Remark, ...] = (),
) -> Number:
    """Make a Number. It has the first part always, and any other only if that is not 0."""
    return Number(label, (*parts[:1], *(p for p in parts[1:] if p.amount)), remarks, inherited)
