"""This module adds up a stash from its transfers, and tells them in a player's words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from characters.engine.money import format_coin
from characters.engine.stash.things import Stack, Thing
from characters.engine.words import listed
from rules.book import Rulebook

TransferKind = Literal["loot", "return", "claim", "split", "spend"]
# Coin is counted beside the things, under this id.
COIN = "coin"


@dataclass(frozen=True, kw_only=True)
class Transfer:
    """A transfer puts things and coin into a stash, or takes them out. No amount is negative."""

    kind: TransferKind
    stacks: tuple[Stack, ...] = ()
    copper: int = 0
    # The characters on the other side, with what the party called them at the time, by id.
    characters: Mapping[str, str] = field(default_factory=dict)
    note: str = ""

    @property
    def is_inward(self) -> bool:
        return self.kind in ("loot", "return")

    @property
    def amounts(self) -> Counter[str]:
        amounts = Counter({COIN: self.copper})
        for stack in self.stacks:
            amounts[stack.thing.id] += stack.units
        return +amounts

    @property
    def names(self) -> str:
        return listed(sorted(self.characters.values()))

    def told(self, book: Rulebook) -> str:
        coin = [format_coin(self.copper)] if self.copper else []
        goods = listed([*(stack.told(book) for stack in self.stacks), *coin])
        match self.kind:
            case "loot":
                return f"Loot: {goods}"
            case "return":
                return f"{self.names} put in {goods}"
            case "claim":
                return f"{self.names} claimed {goods}"
            case "split":
                share = format_coin(self.copper // len(self.characters))
                return f"{share}{' each' if len(self.characters) > 1 else ''} to {self.names}"
            case "spend":
                return f"The party {'gave up' if self.stacks else 'paid'} {goods}"


class Stash:
    """A stash is the sum of the transfers that have not been undone, oldest first."""

    def __init__(self, book: Rulebook, transfers: Iterable[Transfer]) -> None:
        self.book = book
        # All that it has ever held, so that it can name what has just gone.
        self.things: dict[str, Thing] = {}
        self.held: Counter[str] = Counter()
        # The first transfer that takes more than was there, as one would after a wrong undo.
        self.overdrawn_by: Transfer | None = None
        self._last_out: dict[str, Transfer] = {}
        for transfer in transfers:
            self._add(transfer)

    @property
    def copper(self) -> int:
        return self.held[COIN]

    @property
    def stacks(self) -> list[Stack]:
        present = (Stack(t, self.held[key]) for key, t in self.things.items() if self.held[key] > 0)
        return sorted(present, key=lambda stack: stack.told(self.book).casefold())

    def shortages(self, transfer: Transfer) -> list[str]:
        """Say what the stash lacks for this transfer."""
        wanted = {} if transfer.is_inward else transfer.amounts
        return [self._shortage(key) for key, amount in wanted.items() if amount > self.held[key]]

    def _shortage(self, key: str) -> str:
        if key == COIN:
            return f"The party's purse holds only {format_coin(self.copper)}."
        name = self.things[key].definition(self.book).piece
        if self.held[key]:
            return f"{name}: the stash holds only {self.held[key]}."
        last = self._last_out[key]
        return f"{name} is gone: {last.names or 'someone'} took the last one."

    def _add(self, transfer: Transfer) -> None:
        self.things |= {stack.thing.id: stack.thing for stack in transfer.stacks}
        for key, amount in transfer.amounts.items():
            self.held[key] += amount if transfer.is_inward else -amount
            if not transfer.is_inward:
                self._last_out[key] = transfer
            if self.held[key] < 0 and not self.overdrawn_by:
                self.overdrawn_by = transfer
