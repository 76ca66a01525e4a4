"""This module groups the sheet's notes into the modifiers that a player can tick."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from characters.engine.numbers import Remark
from characters.engine.play.moves import IllegalMove
from characters.engine.play.tally import MoveBuilder
from characters.engine.sheet import LimitedUse, Sheet
from characters.engine.state import counter
from rules.effects import Edge, Note


@dataclass(frozen=True)
class OptionalModifier:
    """An optional modifier is all that one talent, item or ailment can add to a roll or a hit."""

    source: str
    on_roll: tuple[Note, ...]
    on_damage: tuple[Note, ...]
    # What it adds to the target.
    bonus: int
    limited: LimitedUse | None

    @property
    def notes(self) -> tuple[Note, ...]:
        """Return each note once, so that one on both the roll and the damage is paid for once."""
        return tuple(dict.fromkeys(self.on_roll + self.on_damage))

    @property
    def text(self) -> str:
        return "; ".join(dict.fromkeys(note.text for note in self.notes))

    @property
    def edges(self) -> list[Edge]:
        return [note.edge for note in self.on_roll if note.edge]

    @property
    def is_reminder(self) -> bool:
        """It changes no number, so there is nothing to choose."""
        return all(note == Note(targets=note.targets, text=note.text) for note in self.notes)

    @property
    def is_spent(self) -> bool:
        return self.limited is not None and not self.limited.left

    @property
    def is_forced(self) -> bool:
        return any(note.next_check for note in self.notes)


def offers(
    sheet: Sheet, on_roll: Iterable[Remark] = (), on_damage: Iterable[Remark] = ()
) -> list[OptionalModifier]:
    rolled, dealt = _by_source(on_roll), _by_source(on_damage)
    limits = {use.name: use for use in sheet.limited_uses}
    return [
        OptionalModifier(
            source,
            rolled.get(source, ()),
            dealt.get(source, ()),
            sum(_bonus(sheet, note) for note in rolled.get(source, ())),
            limits.get(source),
        )
        for source in rolled | dealt
    ]


def taken(offered: Iterable[OptionalModifier], sources: Iterable[str]) -> list[OptionalModifier]:
    """Return the modifiers that the player ticked, and those that apply by themselves."""
    named = set(sources)
    return [offer for offer in offered if offer.is_forced or offer.source in named]


def pay_for(
    builder: MoveBuilder, chosen: Iterable[OptionalModifier], *, ip: int = 0, reactions: int = 0
) -> None:
    """Pay for these offers, together with what the move itself costs."""
    notes: list[Note] = []
    for offer in chosen:
        notes += offer.notes
        if offer.is_spent:
            raise IllegalMove(f"{offer.source} has no use left.")
        if offer.limited:
            builder.add(counter("used", offer.limited.slug), 1)
            builder.say(f"{offer.source} is used: {offer.limited.left - 1} left.")
        for ailment in builder.record.sheet.ailments:
            if offer.is_forced and ailment.rule.name == offer.source:
                builder.set(counter("felt", ailment.rule.slug), 1)
    builder.pay(
        hp=sum(note.costs_hp for note in notes),
        ip=ip + sum(note.costs_ip for note in notes),
        reactions=reactions + sum(note.costs_reactions for note in notes),
    )


def scaled_damage(notes: Iterable[Note], damage: int) -> int:
    """Return the damage after every halving and doubling, rounded down."""
    percents = [note.percent for note in notes]
    return damage * prod(percents) // int(100 ** len(percents))


def _by_source(remarks: Iterable[Remark]) -> dict[str, tuple[Note, ...]]:
    found: dict[str, tuple[Note, ...]] = {}
    for remark in dict.fromkeys(remarks):
        if not remark.always:
            note = remark.note or Note(targets=("attack",), text=remark.text, amount=remark.amount)
            found[remark.source] = (*found.get(remark.source, ()), note)
    return found


def _bonus(sheet: Sheet, note: Note) -> int:
    tens = (sheet.attributes[slug].score.value // 10 for slug in note.tens_of)
    return note.amount + max(tens, default=0)


# These names were released, and programs may use them.
Offer = OptionalModifier
share = scaled_damage
