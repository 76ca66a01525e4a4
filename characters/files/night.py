"""This module reads what was typed in one of our fillable PDFs as a night, in any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from characters.engine.fingerprints import fingerprint
from characters.engine.night import Night
from characters.engine.numerals import UnclearText
from characters.files.attachments import NoAttachment, attached_file, is_pdf
from characters.files.dossier import BaseBundle
from characters.files.errors import Unreadable, shown
from characters.files.printed_fields import PrintedField, printed_fields

Bundle = TypeVar("Bundle", bound=BaseBundle)

_MOST_CHANGES = 200


class NightReader(ABC, Generic[Bundle]):
    """A night reader reads the fields of the `printed` character, for the `current` one."""

    def __init__(self, printed: Bundle, current: Bundle) -> None:
        self.printed, self.current = printed, current

    @abstractmethod
    def read(self, field: PrintedField) -> Night:
        """Return how the field differs from what was printed, or raise an UnclearText."""

    @abstractmethod
    def tell(self, night: Night) -> list[str]: ...

    @abstractmethod
    def reasons_against(self, night: Night) -> list[str]: ...

    @abstractmethod
    def after(self, night: Night) -> Bundle: ...

    def as_written(self, field: PrintedField) -> Night:
        """Keep a field that no rule reads, word for word."""
        if field.boxes or not field.text:
            return Night()
        is_notes = field.label.startswith("Notes")
        return Night(journal=field.text if is_notes else f"{field.label}: {field.text}")


@dataclass(frozen=True)
class Taken:
    """This is what has been taken from a field before, and what the field then held."""

    text: str
    amounts: Mapping[str, int]


@dataclass(frozen=True)
class ImportAnswers:
    """These are a player's answers to what an import offers. Without any, defaults apply."""

    # The keys of the differences and typed changes to take.
    ticked: Collection[str] | None = None
    corrections: Mapping[str, str] = field(default_factory=dict)
    # These were shown with a problem, and are taken as ticked once it is gone.
    faulty: Collection[str] = ()
    # It is a fresh copy of a PDF, so what was taken from another copy does not count.
    afresh: bool = False
    keep_left_out: bool = True
    # The fingerprint of the differences that the player saw.
    seen: str = ""


@dataclass(frozen=True)
class TypedChange:
    """A typed change is one field that differs from what was printed, and what that comes to."""

    field: PrintedField
    # This is the field's text, or the player's correction of it.
    text: str
    night: Night
    told: tuple[str, ...] = ()
    problem: str = ""
    ticked: bool = False

    @property
    def key(self) -> str:
        return key_of(self.field)

    @property
    def is_long(self) -> bool:
        return "\n" in self.field.text or len(self.field.text) > 40

    @property
    def as_typed(self) -> str:
        return f"{self.field.label}: {self.text}{' ticked' * bool(self.field.boxes)}"


def key_of(field: PrintedField) -> str:
    return f"f{fingerprint(field.id)[:10]}"


def with_fields(bundle: Bundle, data: bytes) -> Bundle:
    """Give a bundle that came out of one of our PDFs the fields of that PDF."""
    if not is_pdf(data):
        return bundle
    try:
        printing = fingerprint(attached_file(data))
    except NoAttachment:
        return bundle
    fields = printed_fields(data)
    if sum(bool(field.text) for field in fields if not field.boxes) > 10 * _MOST_CHANGES:
        raise Unreadable("The PDF has far more filled-in fields than any sheet of ours.")
    return replace(bundle, fields=fields, printing=printing if fields else "")


def typed_changes(
    reader: NightReader[Bundle],
    answers: ImportAnswers,
    taken: Mapping[str, Taken] | None = None,
    barred: Callable[[Night], list[str]] = lambda _: [],
) -> list[TypedChange]:
    """Judge each changed field after those before it that are ticked."""
    changes: list[TypedChange] = []
    for printed in reader.printed.fields:
        earlier = (taken or {}).get(printed.id)
        change = _read(reader, printed, printed.text, earlier)
        is_new = not earlier or earlier.text != printed.text
        if is_new and (change.night or change.problem):
            text = answers.corrections.get(change.key, printed.text)
            changes.append(_read(reader, printed, text, earlier))
    if len(changes) > _MOST_CHANGES:
        raise Unreadable(f"More than {_MOST_CHANGES} of the PDF's fields have been changed.")
    # A talent is paid for with XP that may be typed further down.
    changes.sort(key=lambda change: bool(change.night.about("talent")))
    is_trusted, total = not goes_back(changes), Night()
    for place, change in enumerate(changes):
        problem = change.problem or " ".join(
            barred(change.night) or reader.reasons_against(total + change.night)
        )
        is_sound = is_trusted and not problem
        ticked = is_sound if answers.ticked is None else change.key in answers.ticked
        ticked |= is_sound and change.key in answers.faulty
        told = () if change.problem else tuple(reader.tell(change.night))
        changes[place] = replace(change, told=told, problem=problem, ticked=ticked)
        total += change.night if ticked and not problem else Night()
    return changes


def goes_back(changes: list[TypedChange]) -> bool:
    """XP and fumbles only add up, so a PDF with fewer than were taken is some other copy."""
    amounts = (pair for change in changes for pair in change.night.amounts.items())
    return any(amount < 0 for name, amount in amounts if name.partition(":")[0] in ("xp", "fumble"))


def night_of(changes: list[TypedChange], *, keep_left_out: bool) -> Night:
    night = sum((c.night for c in changes if c.ticked and not c.problem), Night())
    left_out = [change.as_typed for change in changes if not change.ticked and change.text]
    if keep_left_out and left_out:
        night += Night(journal="\n".join(("Left out:", *left_out)))
    return night


def with_typed_changes(reader: type[NightReader[Bundle]], bundle: Bundle) -> Bundle:
    """Apply all that can be read, and add a notice of each change and of each field that cannot."""
    changes = typed_changes(reading := reader(bundle, bundle), ImportAnswers())
    if not changes:
        return bundle
    notices = (
        f"{change.field.label}, {shown(change.text)}, is left out. {change.problem}"
        if change.problem
        else f"{change.field.label}: {' '.join(change.told) or 'Nothing changes.'}"
        for change in changes
    )
    after = reading.after(night_of(changes, keep_left_out=True))
    return replace(after, notices=(*bundle.notices, *notices), fields=(), printing="")


def _read(
    reader: NightReader[Bundle], field: PrintedField, text: str, earlier: Taken | None
) -> TypedChange:
    try:
        night = reader.read(replace(field, text=text))
    except UnclearText as question:
        return TypedChange(field, text, Night(), problem=str(question))
    if earlier:
        amounts = (night + Night({name: -n for name, n in earlier.amounts.items()})).amounts
        night = Night(amounts, night.journal.removeprefix(earlier.text).strip())
    return TypedChange(field, text, night)
