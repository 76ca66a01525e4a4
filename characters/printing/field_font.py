"""This module embeds the font of a fillable PDF's fields.

A page's fonts hold only the letters on the page, but a player may type any. So the fields get a
whole font. Its character codes are Unicode's own, which is what a reader assumes when in doubt.
"""

from functools import cache
from io import BytesIO
from itertools import groupby
from struct import pack
from typing import Any

import pydyf
from fontTools.ttLib import TTFont

from eda_site.paths import STATIC

_NAME = "/AlegreyaSans-Regular"
# These are shares of the font size. They leave out the font's generous line spacing, because a
# reader fits them to the height of a field.
ASCENT, DESCENT = 0.85, 0.25
_NONSYMBOLIC = 32
# The PDF format allows this many ranges in one block of a character map.
_RANGES_IN_A_BLOCK = 100


class FieldFont:
    """A FieldFont is a TrueType font with 1,000 units to the em, which a PDF can embed whole."""

    def __init__(self, file: bytes) -> None:
        self._file = file
        font = TTFont(BytesIO(file))
        names = sorted(font.getBestCmap().items())
        self._glyphs: dict[int, int] = {code: font.getGlyphID(name) for code, name in names}
        self._widths: dict[int, int] = {code: font["hmtx"][name][0] for code, name in names}
        head = font["head"]
        self._bounds = (head.xMin, head.yMin, head.xMax, head.yMax)

    def width(self, text: str) -> float:
        """Return the width of the text at a font size of 1."""
        return sum(self._widths.get(ord(letter), 0) for letter in text) / 1000

    def encode(self, text: str) -> str:
        """Return the text as a PDF string in this font's codes."""
        return f"<{text.encode('utf-16-be').hex()}>"

    def embed(self, pdf: Any) -> bytes:
        """Add the font to a pydyf PDF, and return the reference to it."""

        def stream(content: bytes, **extra: int) -> bytes:
            return add_object(pdf, pydyf.Stream([content], extra, compress=True))

        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": _NAME,
            "Flags": _NONSYMBOLIC,
            "FontBBox": pydyf.Array(self._bounds),
            "ItalicAngle": 0,
            "Ascent": round(1000 * ASCENT),
            "Descent": round(-1000 * DESCENT),
            "CapHeight": 640,
            "StemV": 80,
            "FontFile2": stream(self._file, Length1=len(self._file)),
        }
        system = {"Registry": pydyf.String("Adobe"), "Ordering": pydyf.String("Identity")}
        glyphs = [self._glyphs.get(code, 0) for code in range(max(self._glyphs) + 1)]
        widths = ((run[0], pydyf.Array(self._widths[c] for c in run)) for run in self._runs())
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": _NAME,
            "CIDSystemInfo": pydyf.Dictionary(system | {"Supplement": 0}),
            "FontDescriptor": add_object(pdf, pydyf.Dictionary(descriptor)),
            "CIDToGIDMap": stream(pack(f">{len(glyphs)}H", *glyphs)),
            "W": pydyf.Array(part for pair in widths for part in pair),
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": _NAME,
            "Encoding": "/Identity-H",
            "DescendantFonts": pydyf.Array([add_object(pdf, pydyf.Dictionary(descendant))]),
            "ToUnicode": stream(self._unicode_map().encode()),
        }
        return add_object(pdf, pydyf.Dictionary(font))

    def _runs(self) -> list[list[int]]:
        """Return the codes in unbroken runs. No range of a character map may change first byte."""
        runs = groupby(enumerate(self._glyphs), lambda pair: (pair[1] - pair[0], pair[1] >> 8))
        return [[code for _, code in run] for _, run in runs]

    def _unicode_map(self) -> str:
        """Return the character map that tells a reader which code to write for a typed letter."""
        ranges = [f"<{run[0]:04x}> <{run[-1]:04x}> <{run[0]:04x}>" for run in self._runs()]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        ]
        for start in range(0, len(ranges), _RANGES_IN_A_BLOCK):
            block = ranges[start : start + _RANGES_IN_A_BLOCK]
            lines += [f"{len(block)} beginbfrange", *block, "endbfrange"]
        return "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"])


@cache
def field_font() -> FieldFont:
    return FieldFont((STATIC / "print/fields.ttf").read_bytes())


def add_object(pdf: Any, value: Any) -> bytes:
    """Add an object to a pydyf PDF, and return the reference to it."""
    pdf.add_object(value)
    reference: bytes = value.reference
    return reference
