"""This module holds what the references of both games share: their frame and their search."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from eda_site.pages import View
from rules.reference.finding import Index
from rules.search import LONGEST_QUERY

SUGGESTED = 7
MOST_FOUND = 60


@dataclass(frozen=True, kw_only=True)
class GameReference:
    """A game reference gives the frame and the search what they need of one game's rules."""

    title: str
    # The address of its first page. Every other is below it, the search at "search/".
    root: str
    # The name of each tab, by its path.
    tabs: Mapping[str, str]
    index: Index
    # Whose rules these are, if not everyone's, and the way back to them.
    holder: str = ""
    holder_at: str = ""


def opened_by(opener: Callable[..., GameReference], view: View) -> View:
    """Give a view its GameReference. The opener gets the request and the route's `..._id` keys."""

    @require_safe
    @wraps(view)
    def opened(request: HttpRequest, **keys: Any) -> HttpResponse:
        ids = {key: keys.pop(key) for key in list(keys) if key.endswith("_id")}
        return view(request, opener(request, **ids), **keys)

    return opened


def render_page(
    request: HttpRequest, volume: GameReference, template: str, tab: str = "", **context: Any
) -> HttpResponse:
    """Render a template that extends reference/frame.html."""
    return render(request, template, {"volume": volume, "tab": tab, **context})


def is_over_the_page(request: HttpRequest) -> bool:
    """Whether a term was tapped, to show its meaning in a dialog."""
    return request.headers.get("HX-Target") == "meaning-body"


def render_term(
    request: HttpRequest, volume: GameReference, template: str, tab: str = "", **context: Any
) -> HttpResponse:
    """Render a template that extends `frame`: over the page on screen, or in the reference."""
    in_place = is_over_the_page(request)
    frame = f"reference/{'meaning' if in_place else 'term'}.html"
    return render_page(request, volume, template, tab, frame=frame, in_place=in_place, **context)


def search(request: HttpRequest, volume: GameReference) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    found = volume.index.search(query)
    in_masthead = request.headers.get("HX-Target") == "suggestions"
    template = f"reference/{'suggestions' if in_masthead else 'search'}.html"
    shown = found[: SUGGESTED if in_masthead else MOST_FOUND]
    return render_page(request, volume, template, query=query, terms=shown, count=len(found))


Volume = GameReference
