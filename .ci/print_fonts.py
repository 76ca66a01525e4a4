"""Make the fonts in static/print/ from those in static/fonts/.

The site's faces are split by script. WeasyPrint takes two files of one face for the same font and
garbles the text, so each face is joined again here, with the boxes and marks of the printed pages.
"""

from math import cos, pi, sin
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.fontBuilder import FontBuilder
from fontTools.merge import Merger
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

Outline = list[tuple[float, float]]
MIDDLE = 320
SPACE = 200
FIGURES = ("lnum", "tnum")
FONTS = Path(__file__).parent.parent / "static/fonts"
FACES = (
    ("alegreya-sans", "400-normal"),
    ("alegreya-sans", "400-italic"),
    ("alegreya-sans", "700-normal"),
    ("cinzel", "700-normal"),
)


def polygon(sides: int, x: float, radius: float, turn: float = 0, squeeze: float = 1) -> Outline:
    angles = (-2 * pi * (n + turn) / sides for n in range(sides))
    return [(x + squeeze * radius * cos(a), MIDDLE + radius * sin(a)) for a in angles]


def ring(sides: int, x: float, outer: float, inner: float, **shape: float) -> list[Outline]:
    return [polygon(sides, x, outer, **shape), polygon(sides, x, inner, **shape)[::-1]]


def star(x: float, outer: float, inner: float, turn: float = 0) -> Outline:
    points = zip(polygon(4, x, outer, turn), polygon(4, x, inner, turn + 0.5), strict=True)
    return [point for pair in points for point in pair]


BOX = ring(4, 520, 700, 620, turn=0.5)
# Each sign's width and outlines.
SIGNS: dict[str, tuple[int, list[Outline]]] = {
    "☐": (1040, BOX),
    "☒": (1040, [*BOX, star(520, 620, 150, 0.5)]),
    "○": (860, ring(32, 430, 340, 295)),
    "◆": (760, [polygon(4, 380, 380, squeeze=0.85)]),
    "◇": (760, ring(4, 380, 380, 315, squeeze=0.85)),
    "✦": (720, [star(360, 340, 120)]),
}


def draw_marks(to: Path) -> None:
    names = {sign: f"uni{ord(sign):04X}" for sign in SIGNS}
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (500, 0)}
    for sign, (width, outlines) in SIGNS.items():
        pen = TTGlyphPen(None)
        for first, *rest in outlines:
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
        glyphs[names[sign]] = pen.glyph()
        metrics[names[sign]] = (width, round(min((x for o in outlines for x, _ in o), default=0)))
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(sign): name for sign, name in names.items()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=900, descent=-300)
    font.setupNameTable({"familyName": "Eda Marks", "styleName": "Regular", "psName": "EdaMarks"})
    font.setupOS2(
        sTypoAscender=900, sTypoDescender=-300, usWinAscent=900, usWinDescent=300, fsType=0
    )
    font.setupPost()
    font.save(to)


def line_up_figures(font: TTFont) -> None:
    """Make lining, tabular digits the default.

    CSS could ask for them, but WeasyPrint leaks memory for each line that has a font feature.
    """
    table = font["GSUB"].table
    features = (r.Feature for r in table.FeatureList.FeatureRecord if r.FeatureTag in FIGURES)
    for index in sorted({index for feature in features for index in feature.LookupListIndex}):
        for part in table.LookupList.Lookup[index].SubTable:
            swaps = getattr(part, "ExtSubTable", part).mapping
            for cmap in (subtable.cmap for subtable in font["cmap"].tables):
                cmap.update({d: swaps[cmap[d]] for d in b"0123456789" if cmap.get(d) in swaps})


def widen_spaces(font: TTFont) -> None:
    """Alegreya's are so narrow that small type runs together. Each joined file brought its own."""
    for name in font.getGlyphOrder():
        if name.partition(".")[0] in ("space", "uni00A0"):
            font["hmtx"][name] = max(font["hmtx"][name], (SPACE, 0))


def save(font: TTFont, name: str) -> None:
    font.flavor = "woff2"
    font.save(FONTS.parent / "print" / f"{name}.woff2")


def make_field_font() -> None:
    """Make the TrueType file that a fillable PDF embeds whole: every letter, and nothing else."""
    folder = FONTS.parent / "print"
    font = TTFont(folder / "alegreya-sans-400-normal.woff2", recalcTimestamp=False)
    subsetter = Subsetter(Options(layout_features=[], hinting=False, notdef_outline=True))
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    for table in font["cmap"].tables:
        # Amounts of coin have this space between the thousands.
        table.cmap[ord("\N{NARROW NO-BREAK SPACE}")] = table.cmap[ord(" ")]
    font.flavor = None
    font.save(folder / "fields.ttf")


def main() -> None:
    with TemporaryDirectory() as folder:
        marks = Path(folder) / "marks.ttf"
        draw_marks(marks)
        for family, face in FACES:
            # Where two files have a sign, the first is taken, and Latin's has the kerning.
            latin = FONTS / f"{family}-latin-{face}.woff2"
            others = sorted(set(FONTS.glob(f"{family}-*-{face}.woff2")) - {latin})
            font = Merger().merge([str(path) for path in (latin, *others, marks)])
            line_up_figures(font)
            widen_spaces(font)
            save(font, f"{family}-{face}")
        save(TTFont(marks), "marks")
    make_field_font()


if __name__ == "__main__":
    main()
