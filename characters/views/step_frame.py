"""These helpers render what surrounds each step of creation: the steps, and the sheet so far."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from characters.engine.creation import STEPS, Gap, draft_gaps
from characters.engine.record import Record
from characters.models import Character
from characters.queries.records import record_of

PAGES = STEPS | {"review": "Review"}


@dataclass(frozen=True)
class StepLink:
    """A step link is one entry in the list of creation steps."""

    slug: str
    name: str
    # Empty until there is a draft to go to.
    url: str
    is_done: bool


def render_step(
    request: HttpRequest, character: Character, step: str, status: int = 200, **context: Any
) -> HttpResponse:
    # A form that was refused because the draft is finished still shows what was typed.
    if not character.is_draft and status == 200:
        return redirect("sheet", character.pk)
    context |= frame_context(record_of(character), step, character)
    return render(request, f"wizard/{step}.html", context, status=status)


def tell_choice(request: HttpRequest, chosen: str) -> None:
    """Say what the dice chose, since on a phone its card may be screens below the button."""
    messages.success(request, f"Chosen for you: {chosen}.")


def frame_context(record: Record, step: str, character: Character | None) -> dict[str, Any]:
    gaps = draft_gaps(record.build, record.persona)
    links = [
        StepLink(
            slug,
            name,
            url=reverse(slug, args=[character.pk]) if character else "",
            is_done=_is_done(slug, record, gaps),
        )
        for slug, name in PAGES.items()
    ]
    place = list(PAGES).index(step)
    return {
        "character": character,
        "record": record,
        "sheet": record.sheet,
        "choices": record.build.choices,
        "steps": links,
        "step": links[place],
        "typing_form": "life" if step == "life" else "",
        "step_number": place + 1 if step in STEPS else None,
        "previous_step": links[place - 1] if place else None,
        "next_step": next(iter(links[place + 1 :]), None),
        "gaps": gaps,
        "step_gaps": [gap for gap in gaps if gap.step == step],
    }


def _is_done(step: str, record: Record, gaps: list[Gap]) -> bool:
    lacking = {gap.step for gap in gaps}
    match step:
        case "body":
            return "lineage" not in lacking
        case "equipment":
            return step not in lacking and any(record.build.units.values())
    return step in STEPS and step not in lacking
