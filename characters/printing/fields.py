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
POINTS_IN_A_PIXEL = 0.75
FRAME = (0.75, 0.72, 0.69)


def finish_fields(document: Any, pdf: Any) -> None:
    if "AcroForm" not in pdf.catalog:
        return
    fonts = {FONT: _standard_font(pdf, "Helvetica"), "ZaDb": _standard_font(pdf, "ZapfDingbats")}
    form = pdf.catalog["AcroForm"]
    form["DR"] = pydyf.Dictionary({"Font": pydyf.Dictionary(fonts)})
    form["DA"] = pydyf.String(ONE_LINE)
    for page in document.pages:
        for boxes in page.forms.values():
            for box, _ in boxes:
                _finish(box, foot=page.height * POINTS_IN_A_PIXEL * 0.043)


def _standard_font(pdf: Any, name: str) -> Any:
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{name}"})
    if name == "Helvetica":
        font["Encoding"] = "/WinAnsiEncoding"
    pdf.add_object(font)
    return font.reference


def _finish(box: Any, foot: float) -> None:
    field = box.widget_annotation
    left, top, right, bottom = field["Rect"]
    if "data-to-foot" in box.element.attrib:
        bottom = min(bottom, foot)
        field["MK"] = pydyf.Dictionary({"BC": pydyf.Array(FRAME)})
    field["Rect"] = pydyf.Array((left, bottom, right, top))
    if field["FT"] == "/Btn":
        field["DA"] = pydyf.String("/ZaDb 0 Tf 0 g")
        field["MK"] = pydyf.Dictionary({"CA": pydyf.String("4")})
        return
    field["DA"] = pydyf.String(MANY_LINES if box.element.tag == "textarea" else ONE_LINE)
    if box.style["text_align_all"] == "center":
        field["Q"] = CENTERED
