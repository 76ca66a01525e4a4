"""Make WeasyPrint's form fields fit to type in.

It gives a field the page's font, whose file holds one script and whose codes readers map in
different ways. With Helvetica, which needs no file, a reader finds other scripts for itself.
"""

from typing import Any

import pydyf

FONT = "Helv"
# At size 0 a reader shrinks the text to fit, so a long entry is never cut off.
ONE_LINE, MANY_LINES = f"/{FONT} 0 Tf 0 g", f"/{FONT} 10 Tf 0 g"
CENTERED = 1
# In points from the edge of the paper.
FOOT = 30
LINE = 14
HIDDEN = 2
WHITE = (1, 1, 1)
FRAME = (0.72, 0.72, 0.72)


def finish_fields(document: Any, pdf: Any) -> None:
    if "AcroForm" not in pdf.catalog:
        return
    fonts = {FONT: _standard_font(pdf, "Helvetica"), "ZaDb": _standard_font(pdf, "ZapfDingbats")}
    form = pdf.catalog["AcroForm"]
    form["DR"] = pydyf.Dictionary({"Font": pydyf.Dictionary(fonts)})
    form["DA"] = pydyf.String(ONE_LINE)
    for page in document.pages:
        boxes = [box for form in page.forms.values() for box, _ in form]
        for box in boxes:
            _finish(box)
            if "data-to-foot" in box.element.attrib:
                _stretch(box.widget_annotation, is_last=box is boxes[-1])


def _standard_font(pdf: Any, name: str) -> Any:
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{name}"})
    if name == "Helvetica":
        font["Encoding"] = "/WinAnsiEncoding"
    pdf.add_object(font)
    return font.reference


def _stretch(field: Any, *, is_last: bool) -> None:
    left, _, right, top = field["Rect"]
    if is_last and top - FOOT >= LINE:
        field["Rect"] = pydyf.Array((left, FOOT, right, top))
    else:
        field["F"] = HIDDEN


def _finish(box: Any) -> None:
    field = box.widget_annotation
    left, top, right, bottom = field["Rect"]
    field["Rect"] = pydyf.Array((left, bottom, right, top))
    if field["FT"] == "/Btn":
        field["DA"] = pydyf.String(f"/ZaDb {right - left:.1f} Tf 0 g")
        field["MK"] = pydyf.Dictionary({"CA": pydyf.String("4")})
        return
    field["DA"] = pydyf.String(ONE_LINE)
    if box.element.tag == "textarea":
        field["DA"] = pydyf.String(MANY_LINES)
        # Its ground hides the ruled lines, with which typed ones would not agree.
        field["MK"] = pydyf.Dictionary({"BC": pydyf.Array(FRAME), "BG": pydyf.Array(WHITE)})
        field["BS"] = pydyf.Dictionary({"W": 0.5, "S": "/S"})
    if box.style["text_align_all"] == "center":
        field["Q"] = CENTERED
