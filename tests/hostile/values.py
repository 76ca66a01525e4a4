"""What nobody should send, and how to tell that it got out of its place."""

import csv
import os
import re

# It starts as a formula, closes whatever it stands in, and is short enough for any name.
MARKUP = "=1+\"'></textarea><x9 y9>{{7*7}}%s"
ELSEWHERE = "//elsewhere.example/"

TEXTS = {
    "markup": MARKUP,
    "a NUL": f"{MARKUP}\0",
    "half of a character": "a\ud800b",
    "long text": "Wß" * 30_000,
    "control characters": "a\r\nX-Evil: 1\x1b[2J\u202e\u2028\uffff\U0001f409",
    "another site": ELSEWHERE,
    "a script's address": "javascript:x9()",
    "nothing": "",
    "only spaces": " \u00a0\u200b",
}
NUMBERS = {
    "a negative number": "-1",
    "zero": "0",
    "more than a column holds": str(2**31),
    "more than any column holds": str(2**64),
    "too long as text or as a number": "9" * 3000,
    "more digits than Python reads": "9" * 5000,
    "digits that are no number": "²",
    "not a number": "NaN",
    "a huge exponent": "1e999999999",
}
HOSTILE = TEXTS | NUMBERS

# `EDA_HOSTILE=5 pytest tests/hostile` sends every value to every field, and five times the mixes.
DEPTH = int(os.environ.get("EDA_HOSTILE", "1"))

_LIVE_MARKUP = re.compile(r"<x9|\"'&gt;|(?:href|action|src)=\"(?:javascript:|//elsewhere)")
_FORMULA = re.compile(r"\s*(?:[=+@]|-(?!\d+$))")


def faults_of(response):
    """All that is wrong with an answer, whatever was asked."""
    if response.status_code >= 500:
        yield f"status {response.status_code}: {_cause(response)}"
    for name, value in response.headers.items():
        if not (value.isascii() and value.isprintable()) or "<x9" in value:
            yield f"the header {name} is {value[:80]!a}"
    for name in ("Location", "HX-Redirect", "HX-Push-Url", "HX-Replace-Url"):
        if not re.match(r"/(?![/\\])", response.get(name, "/")):
            yield f"it leads to {response[name][:80]!a}"
    if is_page(response) and (found := _LIVE_MARKUP.search(response.text)):
        yield f"live markup: {response.text[max(found.start() - 60, 0) : found.end()]!a}"
    if "csv" in response.get("Content-Type", ""):
        yield from (f"a formula: {c!a}" for c in cells_of(response) if _FORMULA.match(c))


def body_of(response):
    """A download can be read only once, so it is kept."""
    if not hasattr(response, "body"):
        response.body = response.getvalue()
    return response.body


def cells_of(response):
    rows = csv.reader(body_of(response).decode("utf-8-sig").splitlines())
    return [cell for row in rows for cell in row]


def is_page(response):
    return "html" in response.get("Content-Type", "") and not response.streaming


def _cause(response):
    kind, error, _ = response.exc_info or (None, "", None)
    return f"{kind and kind.__name__}: {str(error)[:120]!a}"
