"""Ways in which WeasyPrint makes the same pages with less work.

They lean on its insides, so its version is pinned, and a test prints every kind of page with and
without them.
"""

import re
import zlib
from types import SimpleNamespace
from typing import Any

import pydyf
import weasyprint
from PIL import ImageFile
from weasyprint.css import ComputedStyle
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES

from characters.printing.markup import body_of
from eda_site.paths import STATIC

DEFAULTS = weasyprint.CSS(filename=STATIC / "css/print-defaults.css")
# Where no rule sets one of these, it has its parent's value or its initial one, and that is all.
PLAIN = frozenset(
    name
    for name in INITIAL_VALUES.keys() - INITIAL_NOT_COMPUTED - {"float", "page", "position"}
    if not name.startswith("text_decoration")
)


class OwnHTML(weasyprint.HTML):  # type: ignore[misc]
    def __init__(self, string: str, url_fetcher: Any) -> None:
        start = opening.end() if (opening := re.search("<body[^>]*>", string)) else 0
        super().__init__(string=string[:start], url_fetcher=url_fetcher)
        body, content = self.etree_element.find("body"), body_of(string[start:])
        body.text, body[:] = content.text, content

    def _ua_stylesheets(self, forms: bool = False) -> Any:
        return [DEFAULTS]


class QuickStyle(ComputedStyle):  # type: ignore[misc]
    """Most of what layout asks of a style was never set. This knows no `margin-inline` or kin."""

    def __missing__(self, name: str) -> Any:
        if name in self.cascaded or name not in PLAIN or self.is_root_element:
            return super().__missing__(name)
        value = self[name] = (self.parent_style if name in INHERITED else INITIAL_VALUES)[name]
        return value


weasyprint.css.ComputedStyle = QuickStyle
# Importing it has the whole process accept a damaged picture, an upload too.
ImageFile.LOAD_TRUNCATED_IMAGES = False
# It asks for level 9, which takes four times as long to save a fifteenth of the file.
pydyf.zlib = SimpleNamespace(**vars(zlib) | {"compressobj": lambda level: zlib.compressobj(4)})
