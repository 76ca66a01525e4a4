"""This module traces what characters took from a stash back to the GM's loot or to each other."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import TypeVar

from characters.engine.money import format_coin
from characters.engine.stash.transfers import COIN, Transfer
from characters.engine.words import listed

Key = TypeVar("Key")
_LOOT = ""


class _Pile:
    """A pile is the coin, or one thing, counted by who put it in."""

    def __init__(self) -> None:
        self.put_in: Counter[str] = Counter()
        # Loot that a character took is still loot when they put it back.
        self.loot_taken: Counter[str] = Counter()

    def put(self, giver: str, amount: int) -> None:
        loot = min(amount, self.loot_taken[giver])
        self.loot_taken[giver] -= loot
        self.put_in[_LOOT] += loot
        self.put_in[giver] += amount - loot

    def take(self, taker: str, amount: int) -> dict[str, int]:
        """Take the taker's own first, then loot, and return how much was each other character's."""
        taken = {}
        for giver in dict.fromkeys((taker, _LOOT, *self.put_in)):
            taken[giver] = min(amount, self.put_in[giver])
            self.put_in[giver] -= taken[giver]
            amount -= taken[giver]
        if taker:
            self.loot_taken[taker] += taken[_LOOT]
        return {
            giver: part for giver, part in taken.items() if part and giver not in (taker, _LOOT)
        }


def from_other_players(transfers: Mapping[Key, Transfer]) -> dict[tuple[Key, str, bool], str]:
    """Say who put in whatever was taken that was neither loot nor the taker's own.

    The answer is by transfer, taker's id, and whether it is about coin.
    """
    piles: dict[str, _Pile] = defaultdict(_Pile)
    names: dict[str, str] = {}
    found = {}
    for key, transfer in transfers.items():
        names |= transfer.characters
        sides = list(transfer.characters) or [_LOOT]
        for what, amount in transfer.amounts.items():
            for side in sides:
                if transfer.is_inward:
                    piles[what].put(side, amount)
                elif givers := piles[what].take(side, amount // len(sides)):
                    found[key, side, what == COIN] = listed(
                        f"{format_coin(part) if what == COIN else part} put in by {names[giver]}"
                        for giver, part in givers.items()
                    )
    return found
