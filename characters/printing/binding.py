"""Join runs of pages into one Document, for any game and any number of characters."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.template.loader import render_to_string

from characters.printing.jobs import Attachment, Job
from characters.printing.options import Options
from characters.printing.pen import Pen

PAPER_STYLESHEET = "css/print.css"


@dataclass(frozen=True)
class Part:
    """A template that gives `<section class="page">` elements, and what it shows."""

    template: str
    context: dict[str, Any]


@dataclass(frozen=True)
class Document:
    title: str
    pages: tuple[str, ...]
    options: Options
    stylesheets: tuple[str, ...]
    attachments: tuple[Attachment, ...]

    @cached_property
    def job(self) -> Job:
        html = render_to_string("print/document.html", {"document": self})
        return Job(html, self.stylesheets, self.attachments, self.options.fillable)

    def for_browser(self, notice: str = "") -> str:
        """The same pages, for a browser to print."""
        return render_to_string("print/in_browser.html", {"document": self, "notice": notice})


def trial_job() -> Job:
    """A line that makes a worker load its fonts. It is never the same, so it is never skipped."""
    return Job(f"<h1>{uuid4()}</h1><p>a <b>b</b> <i>c</i></p>", (PAPER_STYLESHEET,))


def bind(
    title: str,
    parts: Iterable[Part],
    options: Options,
    stylesheets: Iterable[str] = (),
    attachments: tuple[Attachment, ...] = (),
) -> Document:
    """Each Part's template also gets `options`, and the tags of `{% load paper %}`."""
    shared = {"options": options, "pen": Pen(options.fillable), "carries_file": bool(attachments)}
    pages = tuple(render_to_string(part.template, shared | part.context) for part in parts)
    return Document(title, pages, options, (PAPER_STYLESHEET, *stylesheets), attachments)
