"""This module finds every way that one command's dice can fall, by playing few of them.

Faces with the same outcome and DoS are played once. Damage never turns back as DoS rises, so where
the lowest and highest DoS lead to the same position and lie on a line, so do all between them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Generic, NamedTuple, TypeVar

from characters.engine.combat.throwing import Die, LoadedD100
from characters.engine.dice import ROLLS, resolve
from characters.engine.play.moves import IllegalMove

# Homebrew can ask for any number of dice.
_MOST_BRANCHES = 5000

After = TypeVar("After", bound=Hashable)


class Branch(NamedTuple, Generic[After]):
    """A branch is one way for the dice to fall: its chance, its damage and what it leads to."""

    chance: float
    damage: int
    after: After


class _Face(NamedTuple):
    shows: int
    # The DoS, or the number on a smaller die.
    degree: int
    chance: float


_Series = list[_Face]


def branches(
    play: Callable[[LoadedD100], tuple[int, After]], injury: int, *, rough: bool = False
) -> list[Branch[After]]:
    """Return the branches of what `play` does with a d100. Any injury roll shows `injury`.

    If `rough`, two faces stand for all the successes of a roll, and have the same mean DoS.
    """
    return _Tree(play, partial(_rough_series_of if rough else _series_of, injury)).below(())


class _Tree(Generic[After]):
    def __init__(
        self,
        play: Callable[[LoadedD100], tuple[int, After]],
        series_of: Callable[[Die], list[_Series]],
    ) -> None:
        self._play, self._series_of, self._visits = play, series_of, 0
        self._played: dict[tuple[int, ...], tuple[list[Die], int, After]] = {}

    def below(self, shown: tuple[int, ...]) -> list[Branch[After]]:
        dice, damage, after = self._played.get(shown) or self._run(shown)
        if len(dice) == len(shown):
            return [Branch(1.0, damage, after)]
        found = [
            Branch(face.chance * branch.chance, branch.damage, branch.after)
            for series in self._series_of(dice[len(shown)])
            for face, following in zip(series, self._along(shown, series), strict=True)
            for branch in following
        ]
        self._visits += len(found)
        if self._visits > _MOST_BRANCHES:
            raise IllegalMove("Its dice can fall in too many ways to count.")
        return found

    def _run(self, shown: tuple[int, ...]) -> tuple[list[Die], int, After]:
        """Any further die shows the face that is tried first, so that this playing serves again."""
        dice: list[Die] = []
        faces = list(shown)

        def choose(die: Die) -> int:
            dice.append(die)
            if len(dice) > len(faces):
                faces.append(self._series_of(die)[0][0].shows)
            return faces[len(dice) - 1]

        result = dice, *self._play(LoadedD100(choose))
        for count in range(len(shown), len(faces) + 1):
            self._played[tuple(faces[:count])] = result
        return result

    def _along(self, shown: tuple[int, ...], series: Sequence[_Face]) -> list[list[Branch[After]]]:
        if len(series) <= 2:
            return [self.below((*shown, face.shows)) for face in series]
        first, last = series[0], series[-1]
        low, high = self.below((*shown, first.shows)), self.below((*shown, last.shows))
        span = last.degree - first.degree
        if not _lie_on_lines(low, high, span):
            middle = len(series) // 2
            lower = self._along(shown, series[: middle + 1])
            return lower + self._along(shown, series[middle:])[1:]
        return [
            [
                Branch(a.chance, a.damage + (b.damage - a.damage) * steps // span, a.after)
                for a, b in zip(low, high, strict=True)
            ]
            for steps in (face.degree - first.degree for face in series)
        ]


def _lie_on_lines(low: list[Branch[After]], high: list[Branch[After]], span: int) -> bool:
    """Damage stops at 0, so an end that is 0 may hide a bend."""
    return len(low) == len(high) and all(
        (a.chance, a.after) == (b.chance, b.after)
        and (a.damage == b.damage or (a.damage and b.damage and (b.damage - a.damage) % span == 0))
        for a, b in zip(low, high, strict=True)
    )


@lru_cache(maxsize=1024)
def _series_of(injury: int, die: Die) -> list[_Series]:
    """Group the faces into failures, successes and an attack's criticals, each by rising DoS."""
    if not die.check and die.sides == len(ROLLS):
        return [[_Face(injury, 0, 1.0)]]
    alike: dict[tuple[bool, bool], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for thrown in ROLLS:
        if die.check:
            result = resolve(die.check, thrown)
            is_critical = die.is_attack and result.outcome == "critical"
            alike[result.succeeded, is_critical][result.dos].append(thrown)
        else:
            alike[True, False][(thrown - 1) % die.sides].append(thrown)
    return [
        [_Face(faces[0], n, len(faces) / len(ROLLS)) for n, faces in sorted(series.items())]
        for series in alike.values()
    ]


@lru_cache(maxsize=1024)
def _rough_series_of(injury: int, die: Die) -> list[_Series]:
    return [_two_for(series) for series in _series_of(injury, die._replace(is_attack=False))]


def _two_for(series: _Series) -> _Series:
    if len(series) <= 2:
        return series
    whole = sum(face.chance for face in series)
    mean = sum(face.chance * face.degree for face in series) / whole
    lower, higher = [f for f in series if f.degree < mean], [f for f in series if f.degree >= mean]
    low, high = lower[len(lower) // 2], higher[len(higher) // 2]
    share = whole * (mean - low.degree) / (high.degree - low.degree)
    return [low._replace(chance=whole - share), high._replace(chance=share)]
