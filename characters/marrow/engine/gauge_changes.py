"""This module works out a gauge from the changes that were asked of it.

An undo cannot simply move a gauge back, because it may have been refilled or met a limit since.
It replays the other changes instead, as if the undone one had never been made.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from characters.marrow.engine.sheet import Gauge

How = Literal["lose", "gain", "set", "fill"]
# What is left after one of these does not depend on what was left before.
RESETS: tuple[How, ...] = ("set", "fill")


@dataclass(frozen=True)
class GaugeChange:
    """A gauge change is what was asked for, such as "lose 6", before any limit applies."""

    how: How
    amount: int = 0

    def left_after(self, left: int, most: int) -> int:
        asked = {
            "lose": left - self.amount,
            "gain": left + self.amount,
            "set": self.amount,
            "fill": most,
        }
        return max(0, min(asked[self.how], most))

    def applied_to(self, gauge: Gauge) -> int:
        return self.left_after(gauge.left, gauge.most.value)


def replay(gauge: Gauge, changes: Iterable[tuple[GaugeChange, int]]) -> int:
    """Return what is left after the changes. Each comes with the gauge's maximum at its time."""
    lost = 0
    for change, most in changes:
        lost = most - change.left_after(max(0, most - lost), most)
    return gauge.within(gauge.most.value - lost)
