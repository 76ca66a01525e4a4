"""This module shows users' Markdown, with no raw HTML, no images and only links to the web.

Much of that text was typed with no thought of Markdown, so whatever would change its meaning stays
as it was typed: "2*3*4", "#1", "> 50", backslashes, entities, indents and the markers of a list.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# Past 20 levels the parser would drop the text.
_DEEPEST = 10
_SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
# This finds arithmetic, the likes of Ka`el, and a mark after a backslash.
_INSIDE_A_WORD = re.compile(r"(?<=[\w)\]])(\*+|`+|~+)(?=[^\W_]|[(\[])|(?<=\\)[*_`~]")
# Each kind of block, with how its line must begin.
_BLOCKS: dict[str, tuple[RuleFuncBlockType, str]] = {
    "blockquote": (rules_block.blockquote, r">( +[^\d ]| *$)"),
    "heading": (rules_block.heading, r"(?!# +(of\b|\d))#+ +[^#\s]"),
    "list": (rules_block.list_block, r""),
}


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_SAFE_LINK.match(url))


class _Renderer(RendererHTML):
    """The parser calls each method for the tokens of its name."""

    def text(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return escape(tokens[idx].content)

    def heading_open(self, *_: object) -> str:
        # A real heading would be part of the outline of the page or PDF around it.
        return '<p class="eyebrow">'

    def heading_close(self, *_: object) -> str:
        return "</p>\n"

    def list_item_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        # The style sheet shows this, so that no number is counted anew and "+ 5 XP" keeps its sign.
        marker = tokens[idx].info + tokens[idx].markup
        return format_html('<li data-marker="{}">', {"*": "•", "-": "–"}.get(marker, marker))

    def link_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        address, following = tokens[idx].attrs["href"], tokens[idx + 1 : idx + 3]
        shown = next((t for t in following if t.content.strip() or t.type != "text"), following[0])
        name = address if shown.type == "link_close" else ""
        return format_html('<a href="{}" rel="nofollow noreferrer">{}', address, name)


def _only_where(rule: RuleFuncBlockType, beginning: str) -> RuleFuncBlockType:
    pattern = re.compile(beginning)

    def guarded(state: StateBlock, line: int, last_line: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        is_meant = state.level < _DEEPEST and pattern.match(state.src, start, state.eMarks[line])
        return bool(is_meant) and rule(state, line, last_line, silent)

    return guarded


def _marks_inside_a_word(state: StateInline, silent: bool) -> bool:
    if not (found := _INSIDE_A_WORD.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += "" if silent else found[0]
    state.pos = found.end()
    return True


def _new_parser() -> MarkdownIt:
    parser = _Parser("zero", {"breaks": True}, renderer_cls=_Renderer)
    inline = ["autolink", "backticks", "emphasis", "link", "newline", "strikethrough"]
    parser.enable([*_BLOCKS, "hr", *inline])
    parser.inline.ruler.after("text", "marks_inside_a_word", _marks_inside_a_word)
    for name, (rule, beginning) in _BLOCKS.items():
        ends = ["paragraph", "blockquote", *(["list"] if name == "blockquote" else [])]
        parser.block.ruler.at(name, _only_where(rule, beginning), {"alt": ends})
    # The first use compiles the rules, which two threads must not do at once.
    parser.render("a")
    return parser


_parser = _new_parser()


@lru_cache(maxsize=256)
def to_html(text: str) -> SafeString:
    """Return blocks of HTML, for an element of the class `prose`."""
    return SafeString(_parser.render(text))


@lru_cache(maxsize=256)
def to_line(text: str) -> str:
    """Return the words alone, on one line, from which to cut an excerpt."""
    tokens = (child for block in _parser.parse(text) for child in (block, *(block.children or ())))
    gaps = dict.fromkeys(("inline", "softbreak", "hardbreak"), " ")
    return " ".join("".join(gaps.get(token.type, token.content) for token in tokens).split())
