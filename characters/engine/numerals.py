"""This module reads whole numbers and dice as people type them, and asks when one is unclear."""

import re
import unicodedata

_DICE_RANGE = "Dice show 01 to 99, or 00 for 100."
_LONGEST_NUMBER = 20
_MARKS = {
    # Chinese and Japanese keyboards type a full-width form of each ASCII character.
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−–—‐‑ー"), "-"),
    **dict.fromkeys(map(ord, "、،"), ","),
    **dict.fromkeys(map(ord, "。٫"), "."),
}
_SPACED_THOUSANDS = re.compile(r"(?<![0-9.,])[0-9]{1,3}(?: [0-9]{3})+(?![0-9])")
# "1.000" is left out: it is a thousand in much of the world.
_WHOLE = re.compile(r"(?P<sign>[-+]?) ?(?P<digits>[0-9]+)(?:[.,]0{0,2})?")
_PARTED = re.compile(r"[-+]? ?[0-9]+(?:[., '’]+[0-9]+)+")


class UnclearText(ValueError):
    """The text is not one certain number or name. The message asks the player what was meant."""


def plain_numerals(text: str) -> str:
    """Write any keyboard's digits, signs and spaces in ASCII.

    Unicode's own NFKC form will not do, because it turns "1²" into 12.
    """
    visible = (c for c in text.translate(_MARKS) if unicodedata.category(c) != "Cf")
    return " ".join("".join(str(unicodedata.decimal(c, c)) for c in visible).split())


def join_thousands(text: str) -> str:
    """Turn "1 200" into "1200", which is how the site itself writes large amounts."""
    return _SPACED_THOUSANDS.sub(lambda found: found[0].replace(" ", ""), text)


def parse_whole_number(text: str) -> int:
    typed = plain_numerals(text)
    if len(typed) > _LONGEST_NUMBER:
        raise UnclearText("That is too long to be a number here.")
    if whole := _WHOLE.fullmatch(join_thousands(typed)):
        return int(whole["sign"] + whole["digits"])
    if _PARTED.fullmatch(typed):
        joined = re.sub("[^-0-9]", "", typed)
        raise UnclearText(f'Does "{typed}" mean {joined}? Type one whole number.')
    raise UnclearText("Type a whole number, in digits.")


def parse_d100(text: str) -> int:
    """Read a roll as one number, or die by die: "73", "7 3" and "70 3" are the same."""
    typed = plain_numerals(text)
    if re.fullmatch("10 [0-9]", typed):
        # A tens die shows 10 for one ten, and some ten-sided dice show it for a zero.
        raise UnclearText(f'Does "{typed}" mean 1{typed[-1]} or 0{typed[-1]}? Type that.')
    if dice := re.fullmatch(r"([0-9])(?:0? |0 ?\+ ?)?([0-9])", typed):
        return int(dice[1] + dice[2]) or 100
    if dice := re.fullmatch("([0-9])[.,] ?([0-9])", typed):
        raise UnclearText(f'Does "{typed}" mean {dice[1]}{dice[2]}? Type the two digits alone.')
    if re.fullmatch("0{0,2}[1-9]|0[1-9][0-9]|100", typed):
        return int(typed)
    raise UnclearText(_DICE_RANGE)
