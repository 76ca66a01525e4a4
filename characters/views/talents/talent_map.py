"""These views show the talent map, one talent's panel, and talents side by side."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.mapping.cards import suggested_cards, talent_cards
from characters.engine.mapping.comparing import MOST_COMPARED, appraise
from characters.engine.mapping.finding import TalentFilter, counts, find
from characters.engine.mapping.paths import paths
from characters.engine.mapping.pyramid import tier_rows
from characters.engine.mapping.suggestions import suggested_goals, suggestions
from characters.engine.record import Record
from characters.engine.talents import pyramid_faults
from characters.forms.talents import menu_options, menus, talent_filter_from, ticked_talents
from characters.queries.records import record_of
from characters.views.sheet import character_context, render_tab
from characters.views.worth import enemy_context, remembering_enemy
from eda_site.pages import render_panel
from rules.book import PURPOSES
from rules.reference.relations import doings_of

_TALENTS_PAGE = 18
_MOST_PATHS = 5
MOST_OTHER_PATHS = 18


@require_safe
def talent_map(request: HttpRequest, character_id: str) -> HttpResponse:
    """Show suggestions or, once the address has a search, a menu or a tick, the list."""
    character = access.character_write(request, character_id)
    record = record_of(character)
    book = record.build.book
    wanted = talent_filter_from(request.GET, book)
    if wanted.words or request.GET.keys() & {"compare", *(menu.parameter for menu in menus(book))}:
        shown = _results(record, wanted, request.GET)
    else:
        shown = _ahead(record) if "ahead" in request.GET else _overview(record)
    return render_tab(request, character, "talents", record=record, purposes=PURPOSES, **shown)


def _overview(record: Record) -> dict[str, Any]:
    suggested = suggestions(record)
    return {
        "part": "talents/overview.html",
        "cards": suggested_cards(record, suggested.next),
        "xp_short": suggested.xp_short,
        "ready": sum(status.state == "ready" for status in record.talent_statuses.values()),
        "pyramid": tier_rows(record.build, record.plan.route),
    }


def _ahead(record: Record) -> dict[str, Any]:
    lists = paths(record.build)
    drawn = [path for path in lists if path.begun][:_MOST_PATHS]
    others = [path for path in lists if path not in drawn]
    return {
        "part": "talents/ahead.html",
        "cards": suggested_cards(record, suggested_goals(record)),
        "paths": drawn,
        "other_paths": others[:MOST_OTHER_PATHS],
        "has_more_paths": len(others) > MOST_OTHER_PATHS,
    }


def _results(record: Record, wanted: TalentFilter, query: QueryDict) -> dict[str, Any]:
    build, statuses = record.build, record.talent_statuses
    page = Paginator(find(build, statuses, wanted), _TALENTS_PAGE).get_page(query.get("page"))
    found = counts(build.book, statuses, wanted)
    ticked = ticked_talents(query.getlist("compare"), build.book)
    return {
        "part": "talents/results.html",
        "talent_filter": wanted,
        "menus": [(menu, menu_options(menu, wanted, found)) for menu in menus(build.book)],
        "page": page,
        "cards": talent_cards(record, page),
        "lacks": list(pyramid_faults(build, wanted.tier)) if wanted.tier else [],
        "ticked": ticked,
        "ticked_elsewhere": [talent for talent in ticked if talent not in page],
    }


@require_safe
def talent(request: HttpRequest, character_id: str, slug: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if character.is_draft:
        return redirect("review", character.pk)
    context = character_context(character)
    record = context["record"]
    if not (rule := record.build.book.talents.get(slug)):
        raise access.Gone("That talent is no longer in this character's rules.")
    context |= {
        "talent": rule,
        "doings": list(doings_of(rule, record.build.book)),
        "owned": record.build.talents.get(slug),
        "appraisal": appraise(record, rule),
    }
    return render_panel(request, "talents/talent.html", context)


@require_safe
def compare(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    record = record_of(character)
    ticked = ticked_talents(request.GET.getlist("compare"), record.build.book)
    appraisals = [appraise(record, talent) for talent in ticked[:MOST_COMPARED]]
    against = enemy_context(request, record.build.book)
    response = render_tab(
        request,
        character,
        "compare",
        record=record,
        appraisals=appraisals,
        is_for_fights=any(any(appraisal.in_a_fight) for appraisal in appraisals),
        left_out=[talent.name for talent in ticked[MOST_COMPARED:]],
        **against,
    )
    return remembering_enemy(request, response, against)
