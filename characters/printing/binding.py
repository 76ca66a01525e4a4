"""This module joins pages into one Document, for any game and any number of characters."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.template.loader import render_to_string

from characters.printing.jobs import Attachment, Job
from characters.printing.options import Options
from characters.printing.pen import FieldWriter

PAPER_STYLESHEET = "css/print.css"


@dataclass(frozen=True)
class Section:
    """A Section is a template of `<section class="page">` elements, with its context."""

    template: str
    context: dict[str, Any]


@dataclass(frozen=True)
class Document:
    """A Document is the HTML of some pages, with all else that their PDF needs."""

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
        """Return the same pages for a browser to print."""
        return render_to_string("print/in_browser.html", {"document": self, "notice": notice})


def warm_up_job() -> Job:
    """Return a Job that makes a worker load its fonts. It is unique, so no cache answers it."""
    return Job(f"<h1>{uuid4()}</h1><p>a <b>b</b> <i>c</i></p>", (PAPER_STYLESHEET,))


def leaf_stylesheets(options: Options) -> tuple[str, ...]:
    """Return what begins each `.leaf` on the front of a leaf, unless only fronts are printed."""
    return () if options.one_sided else ("css/print-leaves.css",)


def build_document(
    title: str,
    parts: Iterable[Section],
    options: Options,
    stylesheets: Iterable[str] = (),
    attachments: tuple[Attachment, ...] = (),
) -> Document:
    """Render the sections. Each also gets `options`, and what `{% load paper %}` needs."""
    fields = FieldWriter(options.fillable)
    shared = {"options": options, "fields": fields, "carries_file": bool(attachments)}
    pages = tuple(render_to_string(part.template, shared | part.context) for part in parts)
    return Document(title, pages, options, (PAPER_STYLESHEET, *stylesheets), attachments)


Part = Section
bind = build_document
trial_job = warm_up_job
