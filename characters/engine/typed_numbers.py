"""This module reads a number that someone kept up on a sheet: "12/40", "35 -> 28" or "+5"."""

import re
from collections.abc import Callable

from characters.engine.numerals import UnclearText, parse_whole_number, plain_numerals

_MOST_IN_A_TALLY = 20

_LONGEST = 300
_ARROW = re.compile(r"-*>|=+>?|[→⇒➔➜⟶]|\bto\b|\bnow\b")
_OUT_OF = re.compile(r" ?(?:/|\b(?:out )?of\b) ?[0-9]+ ?(?:[hi]p)?$")
_UNIT = re.compile(r"(?<![a-z])(?:[hixa]p|left)\b:?|^[x×]|[x×]$")
_TERM = re.compile(r"([-+]?)([^-+]+)")
_MARKS = re.compile(r"[|/\\ilx×✓✔✗✘•●*]+")
_AWARDS = re.compile(r"[\n;+]|, |\band\b")
_NUMBER = r"-? ?[0-9]+(?:[.,][0-9]+)*"


def _parse_count(text: str) -> int:
    """Read a whole number, with or without its unit."""
    return parse_whole_number(_UNIT.sub("", text.strip()))


def change_typed(text: str, printed: int, parse: Callable[[str], int] = _parse_count) -> int:
    """Return how far the text moves a number from what was printed.

    What follows the last arrow counts. It is a sum: of changes if a sign leads it, and otherwise
    of the new value.
    """
    if len(text) > _LONGEST:
        raise UnclearText("That is too long to be a number here.")
    last = _OUT_OF.sub("", _ARROW.split(plain_numerals(text).lower())[-1].strip())
    terms = _TERM.findall(last)
    if not terms or "".join(map("".join, terms)) != last:
        raise UnclearText('Type what it is now, or a change such as "+5" or "-5".')
    total = sum(parse(term.strip()) * (-1 if sign == "-" else 1) for sign, term in terms)
    return total if terms[0][0] else total - printed


def pool_change_typed(text: str, printed: int, most: int) -> int:
    """As `change_typed`, for a number that stops at 0 and at its maximum."""
    change = change_typed(text, printed)
    # Healing that is typed as a gain stops at the maximum, but a value above it is a slip.
    if printed + change > most and change != change_typed(text, 0):
        raise UnclearText(f"That comes to {printed + change}, and the most is {most}.")
    return max(min(change, most - printed), -printed)


def xp_typed(text: str, unspent: int) -> int:
    """Add up the awards in "3 + 2", or in a list such as "3 for the troll, 2 XP on day 4"."""
    plain = "\n".join(plain_numerals(line).lower() for line in text.splitlines())
    if re.fullmatch(rf"[0-9 xp]*(?:(?:{_ARROW.pattern})[0-9 xp]+)+", plain):
        first, *_, last = _ARROW.split(plain)
        if "=" not in plain:
            return _earned(_parse_count(last) - (_parse_count(first) if first else unspent))
    if total := re.fullmatch(r"[^=]*=( ?[0-9]+ ?(?:xp)?)", plain):
        return _parse_count(total[1])
    awards = [_award(part) for part in _AWARDS.split(plain) if re.search("[0-9]", part)]
    if not awards:
        raise UnclearText('Type the XP that was earned in digits, such as "5" or "3 + 2".')
    return sum(awards)


def count_marks(text: str) -> int:
    """Count the marks in "|||" or "x x". Any other text has none."""
    marks = plain_numerals(text).lower().replace(" ", "").replace(",", "")
    return len(marks) if _MARKS.fullmatch(marks) else 0


def tally_typed(text: str) -> int:
    """Read a tally as a number, or as a mark for each: "2", "||" and "x x" are the same."""
    plain = plain_numerals(text).lower()
    if re.fullmatch("1{2,}", ones := plain.replace(" ", "").replace(",", "")):
        raise UnclearText(f'Is "{plain}" {len(ones)} marks? Type "{len(ones)}".')
    count = count_marks(plain) or change_typed(plain, 0)
    if not 0 <= count <= _MOST_IN_A_TALLY:
        raise UnclearText(f"Type how many fumbles there were, from 0 to {_MOST_IN_A_TALLY}.")
    return count


def _award(text: str) -> int:
    text = re.sub(r"^\s*- (?=[0-9]+ ?[a-z])", "", text)
    numbers = re.findall(rf"({_NUMBER}) ?xp\b", text) or re.findall(_NUMBER, text)
    for number in numbers:
        _earned(parse_whole_number(number))
    if len(numbers) > 1:
        raise UnclearText(f'Which number in "{text.strip()[:60]}" is XP? Put "XP" after it.')
    return parse_whole_number(numbers[0])


def _earned(xp: int) -> int:
    if xp < 0:
        raise UnclearText("Type only the XP that was earned. What you buy is paid for here.")
    return xp
