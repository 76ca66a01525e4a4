"""These views show and change a character's goals and route. `RouteForm` buys along it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.mapping.pyramid import tier_rows
from characters.engine.planning.goals import swaps_of
from characters.engine.talents import why_idle
from characters.operations import goals
from characters.queries.records import record_of
from characters.views.posting import get_or_post, intent_of
from characters.views.sheet import character_context, render_tab
from eda_site.pages import go_back, render_panel


@require_safe
def plan(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    record = record_of(character)
    return render_tab(
        request, character, "plan", pyramid=tier_rows(record.build, record.plan.route)
    )


@require_POST
def change_goals(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if "drop" in request.POST:
        slug = request.POST["drop"]
        goals.drop_goal(character, intent_of(request), slug)
        if dropped := record_of(character).build.book.talents.get(slug):
            again = reverse("talent", args=[character.pk, slug])
            messages.success(request, f"{dropped.name} is no longer a goal.", extra_tags=again)
    else:
        added = goals.add_goal(character, intent_of(request), request.POST.get("add", ""))
        messages.success(request, f"{added.name} is now a goal. Your sheet shows the next step.")
    return go_back(request, reverse("plan", args=[character.pk]))


@get_or_post
def swap(request: HttpRequest, character_id: str, slug: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if character.is_draft:
        return redirect("review", character.pk)
    if request.method == "POST":
        goals.swap_filler(character, intent_of(request), slug, request.POST.get("for", ""))
        return go_back(request, reverse("plan", args=[character.pk]))
    record = record_of(character)
    others = swaps_of(record.build, record.state).get(slug, ())
    context = character_context(character) | {
        "filler": record.build.book.talents.get(slug),
        "others": [(other, why_idle(record.build, other)) for other in others],
    }
    return render_panel(request, "talents/swap.html", context)
