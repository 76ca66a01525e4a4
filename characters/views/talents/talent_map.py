"""These views show the talent map, and one talent's panel."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.advancement import quote
from characters.engine.entries import Learn
from characters.engine.mapping.cards import talent_cards
from characters.engine.mapping.finding import TalentFilter, find
from characters.engine.mapping.paths import paths
from characters.engine.mapping.pyramid import tier_rows
from characters.engine.planning.routes import plan
from characters.engine.talents import why_idle
from characters.forms.talents import ACTION_COSTS, talent_filter_from
from characters.queries.records import record_of
from characters.views.sheet import character_context, render_tab
from eda_site.pages import render_panel
from rules.book import TIERS


@require_safe
def talent_map(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    record = record_of(character)
    build, statuses = record.build, record.talent_statuses
    talent_filter = talent_filter_from(request.GET, build.book)
    cards = talent_cards(record, find(build, statuses, talent_filter))
    pyramid, lists = tier_rows(build, record.plan.route), paths(build)
    return render_tab(
        request,
        character,
        "talents",
        pyramid=pyramid,
        begun_paths=[path for path in lists if path.begun],
        other_paths=[path for path in lists if not path.begun],
        statuses=statuses,
        tiers=[(row, [c for c in cards if c.talent.tier == row.tier]) for row in pyramid[::-1]],
        tier_numbers=TIERS,
        costs=ACTION_COSTS,
        found=len(cards),
        talent_filter=talent_filter,
        is_filtered=talent_filter != TalentFilter(),
    )


@require_safe
def talent(request: HttpRequest, character_id: str, slug: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if character.is_draft:
        return redirect("review", character.pk)
    context = character_context(character)
    build = context["record"].build
    if not (rule := build.book.talents.get(slug)):
        raise access.Gone("That talent is no longer in this character's rules.")
    judged, route = quote(build, Learn(talent=slug)), plan(build, [slug])
    context |= {
        "talent": rule,
        "lists": [build.book.tags[tag] for tag in rule.tags],
        "owned": build.talents.get(slug),
        "idle": why_idle(build, rule),
        "quote": judged,
        "locks": [reason.message for reason in judged.reasons if reason.rule != "xp"],
        "route": route,
        "obstacle": route.unreachable.get(slug),
        "is_goal": any(goal.talent is rule for goal in context["record"].plan.goals),
    }
    return render_panel(request, "talents/talent.html", context)
