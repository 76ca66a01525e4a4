"""Read the HTML that our templates write, in a fifth of the time that any HTML would need.

They close every element and escape every text, so there is nothing to repair.
"""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

SVG = "{http://www.w3.org/2000/svg}"
VOID = frozenset({"br", "img", "input"})


def body_of(content: str) -> Element:
    """The tree that a browser would make of what follows `<body>`."""
    reader = _Reader()
    reader.feed(content.replace("\r\n", "\n").replace("\r", "\n").replace("\0", ""))
    reader.close()
    return reader.tree.close()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()
        self._open: list[str] = []
        self._start("body", {})

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name.replace("viewbox", "viewBox"): value or "" for name, value in attrs}
        if tag == "tr" and self._open[-1] == "table":
            self._start("tbody", {})
        is_drawn = tag == "svg" or self._open[-1].startswith(SVG)
        self._start(SVG + tag if is_drawn else tag, attributes)
        if tag in VOID:
            self._end()

    def handle_endtag(self, tag: str) -> None:
        if tag == "table" and self._open[-1] == "tbody":
            self._end()
        if tag == self._open[-1].removeprefix(SVG) != "body":
            self._end()

    def handle_data(self, data: str) -> None:
        self.tree.data(data)

    def close(self) -> None:
        super().close()
        while self._open:
            self._end()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append(tag)
        self.tree.start(tag, attributes)

    def _end(self) -> None:
        self.tree.end(self._open.pop())
