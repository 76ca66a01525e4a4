"""`by_game` lets each game answer one address with a view of its own."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from eda_site.pages import View


def by_game(eda: View, marrow: View) -> View:
    """`access` hides each game's characters and parties from the other's view, so one answers."""

    def view(request: HttpRequest, **keys: Any) -> HttpResponse:
        try:
            return eda(request, **keys)
        except Http404:
            return marrow(request, **keys)

    return view
