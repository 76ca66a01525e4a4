"""A quote answers whether an entry may be added to a history, and at what price."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.engine.build import Build
from characters.engine.entries import Entry, copper_change, xp_change
from characters.engine.faults import Fault
from characters.engine.money import format_coin


@dataclass(frozen=True)
class Quote:
    """A quote is an entry with its price, and every reason against it."""

    # The entry as it would be written, with its price.
    entry: Entry
    reasons: tuple[Fault, ...] = ()
    # What is allowed, but may not be what the player wants.
    warnings: tuple[str, ...] = ()

    @property
    def allowed(self) -> bool:
        return not self.reasons

    @property
    def xp(self) -> int:
        return -xp_change(self.entry)

    @property
    def copper(self) -> int:
        return -copper_change(self.entry)


def charge(
    build: Build, entry: Entry, reasons: Iterable[Fault] = (), warnings: Iterable[str] = ()
) -> Quote:
    """Quote a priced entry, adding a reason if the balance cannot bear it."""
    found = list(reasons)
    xp, copper = -xp_change(entry), -copper_change(entry)
    if xp > max(build.xp, 0):
        found.append(Fault("xp", f"Takes {xp} XP; the balance is {build.xp}."))
    if copper > max(build.copper, 0):
        purse = format_coin(build.copper)
        found.append(Fault("coin", f"Takes {format_coin(copper)}; the purse holds {purse}."))
    return Quote(entry, tuple(found), tuple(filter(None, warnings)))


def refuse(entry: Entry, reason: Fault) -> Quote:
    """Quote an entry that cannot be applied at all, and so has no price."""
    return Quote(entry, (reason,))
