"""This module writes and reads amounts of coin, which are counted in whole copper."""

import re

from characters.engine.numerals import UnclearText, join_thousands, plain_numerals

SILVER = 100
GOLD = 100 * SILVER
MOST_COPPER = 10**9

_COINS = {
    **dict.fromkeys(("g", "gp", "gold"), GOLD),
    **dict.fromkeys(("s", "sp", "silver"), SILVER),
    **dict.fromkeys(("c", "cp", "copper"), 1),
}
_AMOUNT = re.compile(
    r"(?P<number>[.,]?[0-9]+(?:[.,][0-9]+)*)\s*"
    r"(?:(?P<coin>gold|silver|copper|[gsc]p?)s?\b(?:\s*(?:pieces?|coins?))?\.?|(?P<tight>[gsc]p?)(?=[0-9]))?"
    r"(?:\s*(?:,|and\b|\+))?\s*"
)
_LONGEST_TEXT = 80
_EXAMPLES = 'Write it like "12", "12.5", "12 sp" or "1 gp 20 sp".'


class UnclearAmount(UnclearText):
    """The text is not one certain amount of coin. The message asks what was meant."""


def format_coin(copper: int) -> str:
    """Prices are in silver in the book, so gold is left for the purse's owner to change."""
    silver, rest = divmod(abs(copper), SILVER)
    parts = [f"{silver:,} sp".replace(",", "\u202f")] if silver or not rest else []
    if rest:
        parts.append(f"{rest} cp")
    return ("−" if copper < 0 else "") + " ".join(parts)


def parse_coin(text: str) -> int:
    """Read an amount as copper. A bare number is silver, and a leading minus is a loss."""
    rest = join_thousands(plain_numerals(text).lower())
    sign = -1 if rest.startswith("-") else 1
    rest = re.sub(r"^[-+]\s*", "", rest)
    if sign < 0 and "+" in rest:
        raise UnclearAmount('Is that a gain or a loss? Write one amount, such as "-1 gp 20 sp".')
    amounts: list[tuple[str, str | None]] = []
    while rest and len(text) <= _LONGEST_TEXT and (found := _AMOUNT.match(rest)):
        amounts.append((found["number"], found["coin"] or found["tight"]))
        rest = rest[found.end() :]
    if rest or not amounts:
        raise UnclearAmount(f"That is not an amount of coin. {_EXAMPLES}")
    for number, coin in amounts:
        if coin is None and len(amounts) > 1:
            raise UnclearAmount(f"Is {number} gold, silver or copper? {_EXAMPLES}")
    copper = sum(_copper(number, coin or "sp") for number, coin in amounts)
    if copper > MOST_COPPER:
        raise UnclearAmount(f"The most that one entry holds is {format_coin(MOST_COPPER)}.")
    return sign * copper


def _copper(number: str, coin: str) -> int:
    whole, *rest = re.split("[.,]", number)
    if len(rest) > 1:
        raise UnclearAmount(f'Write "{number}" without marks between the thousands. {_EXAMPLES}')
    if rest and len(rest[0]) == 3 and whole.strip("0"):
        raise UnclearAmount(
            f'Does "{number}" group thousands or have decimals? '
            f'Write "{whole}{rest[0]} {coin}", or name each coin, as in "1 sp 20 cp".'
        )
    decimals = rest[0] if rest else ""
    copper, remainder = divmod(int(whole + decimals) * _COINS[coin], 10 ** len(decimals))
    if remainder:
        raise UnclearAmount(f"{number} {coin} is not a whole number of copper pieces.")
    return int(copper)
