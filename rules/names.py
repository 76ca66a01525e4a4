"""These functions make a slug of a name, and find the slug nearest to a mistyped one."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import normalize


def slug_of(name: str) -> str:
    # Keyboards and systems differ in how they store a letter: full-width, or with a loose accent.
    letters = normalize("NFKC", name).lower()
    return re.sub(r"[\W_]+", "-", re.sub("['’‘ʼ]", "", letters)).strip("-")


def nearest(slug: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(slug[:80], list(known), n=1, cutoff=0.5)), None)
