"""These are the routes of Eda's reference."""

from collections.abc import Callable

from django.http import HttpRequest
from django.urls import URLPattern, path, reverse

from eda_site.pages import View
from rules.loading import current_rulebook
from rules.reference import prose, views
from rules.reference.chapters import CHAPTERS, RulesInForce
from rules.reference.eda import Reference, reference_of
from rules.reference.volume import opened_by, search
from rules.switches import Switches


def routes(opener: Callable[..., Reference], name: str) -> list[URLPattern]:
    """Every page of a reference. Only the first is named: the others are paths below it."""

    def page(route: str, view: View, **keys: str) -> URLPattern:
        return path(route, opened_by(opener, view), keys)

    return [
        path("", opened_by(opener, views.contents), name=name),
        page("search/", search),
        page("rulings/", views.rulings),
        page("rulings/<slug:slug>/", views.ruling),
        *(page(f"{kind}/", views.table, kind=kind) for kind in CHAPTERS),
        *(page(f"{kind}/<str:slug>/", views.entry, kind=kind) for kind in CHAPTERS),
        *(page(f"{name}/", views.guide, subject=name) for name in prose.guides()),
        *(page(f"{name}/<slug:slug>/", views.topic, subject=name) for name in prose.guides()),
    ]


def _the_book(request: HttpRequest) -> Reference:
    return reference_of(RulesInForce(current_rulebook(), Switches()), reverse("rules"))


urlpatterns = routes(_the_book, "rules")
