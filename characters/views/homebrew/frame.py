"""What the homebrew pages share."""

from collections.abc import Container
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from characters import access
from characters.engine.reach import creation_obstacles
from characters.forms.homebrew.kinds import KINDS
from characters.models import Member
from characters.queries.homebrew import reached
from rules.book import Rule
from rules.homebrew import Pack, find_rule, with_pack
from rules.packs import Edition, edition_of


def brewer(request: HttpRequest, party_id: str) -> tuple[Member, Edition]:
    return access.party_run(request, party_id), edition_of(party_id)


def render_page(
    request: HttpRequest, seat: Member, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"seat": seat, "party": seat.party}
    return render(request, f"party/homebrew/{name}.html", context, status=status)


def known(kind: str, kinds: Container[str]) -> str:
    if kind not in kinds:
        raise Http404
    return kind


def own_rule(edition: Edition, kind: str, slug: str) -> Rule:
    if not (rule := find_rule(edition.rulebook(), f"{known(kind, KINDS)}:{slug}")):
        raise access.Gone(f"That {kind} is not in this party's homebrew.")
    if not rule.is_homebrew:
        raise access.Gone(f"{rule.name} is the book's. Under Homebrew you can change a copy.")
    return rule


def consequences(
    seat: Member, edition: Edition, pack: Pack, changing: list[Rule]
) -> dict[str, Any]:
    """For homebrew/consequences.html: whom this pack would reach, and what it would shut."""
    already = set(creation_obstacles(edition.rulebook()))
    obstacles = creation_obstacles(with_pack(edition.book, pack))
    return {
        "reached": reached(seat.party, edition.book, pack, changing),
        "obstacles": [obstacle for obstacle in obstacles if obstacle not in already],
    }
