"""This module supplies the dice for one command: those that were typed, and then random ones."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from characters.engine.dice import Check
from characters.engine.play.moves import D100, IllegalMove


class Die(NamedTuple):
    """A die is what one throw is for. A d100 with no check is a roll for an injury."""

    sides: int = 100
    check: Check | None = None
    is_attack: bool = False


class LoadedD100:
    """This d100 is told what each die is for, so that its owner can try every face that matters."""

    def __init__(self, choose: Callable[[Die], int]) -> None:
        self._choose, self.die = choose, Die()

    def __call__(self) -> int:
        return self._choose(self.die)


class Dice:
    """These dice show what was typed, then what the d100 throws, and remember all of it."""

    def __init__(self, typed: Iterable[int | None], d100: D100 | None) -> None:
        self._typed, self._d100 = list(typed), d100
        self.thrown: list[int] = []
        self.was_typed = False

    @property
    def can_throw(self) -> bool:
        return bool(self._d100 or self._typed)

    def throw(self, sides: int = 100, check: Check | None = None, is_attack: bool = False) -> int:
        """Throw a die. A smaller one is read off a d100, so a typed d4 or d10 counts as it is."""
        value = self._typed.pop(0) if self._typed else None
        self.was_typed = value is not None
        if value is None:
            if not self._d100:
                raise IllegalMove(f"That needs another d{sides} among its dice.")
            if isinstance(self._d100, LoadedD100):
                self._d100.die = Die(sides, check, is_attack)
            value = self._d100()
        self.thrown.append(value)
        return (value - 1) % sides + 1
