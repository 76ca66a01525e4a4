"""These views show a party's game sessions and their recaps, and let a GM start and end one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.table.rounds import XP_AWARDS
from characters.forms.game_sessions import GameSessionAwardForm, GameSessionForm
from characters.forms.printing import PrintForm
from characters.models import Member
from characters.operations.acting import Refusal
from characters.operations.parties import game_sessions as operations
from characters.printing.binding import Section, build_document
from characters.printing.options import Options
from characters.queries.game_sessions import (
    GameSessionSummary,
    game_sessions_of,
    standing_award,
    text_of,
)
from characters.queries.parties import named_roster, roster_names
from characters.queries.recaps import recap_of
from characters.views import paper
from characters.views.parties.awards import announce
from characters.views.parties.frame import render_party_panel, render_party_tab
from characters.views.posting import (
    IncompletePost,
    clashes_shown_on,
    get_or_post,
    intent_of,
    sent,
    status_of,
)
from eda_site.pages import go_back

_SESSIONS_PAGE = 12


@require_safe
def show(request: HttpRequest, party_id: str, session_id: str = "") -> HttpResponse:
    """Show one session, by default the latest, beside the list of all."""
    seat = access.party_read(request, party_id)
    sessions = game_sessions_of(seat.party)
    context: dict[str, Any] = {"is_running": bool(sessions) and not sessions[0].end}
    own_page = 1
    if sessions or session_id:
        session = _among(sessions, session_id) if session_id else sessions[0]
        own_page = sessions.index(session) // _SESSIONS_PAGE + 1
        context |= _told(seat, session, with_secrets=seat.is_gm)
        if session.is_latest and session.end:
            context |= _after_the_end(seat, session)
    page = Paginator(sessions, _SESSIONS_PAGE).get_page(request.GET.get("page", own_page))
    return render_party_tab(request, seat, "sessions", page=page, **context)


@require_safe
def as_text(request: HttpRequest, party_id: str, session_id: str) -> HttpResponse:
    """A copy is made to be passed on, so even a GM's has no secrets. The same goes for the PDF."""
    seat = access.party_read(request, party_id)
    told = _told(seat, _session(seat, session_id), with_secrets=False)
    text = render_to_string("party/sessions/recap.txt", told).strip()
    return render_party_panel(request, seat, "sessions/as_text", text=text)


@require_safe
def pdf(request: HttpRequest, party_id: str, session_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    session = _session(seat, session_id)
    page = Section("print/eda/recap.html", _told(seat, session, with_secrets=False))
    options = Options(paper=paper.print_form(request, PrintForm).cleaned_data["paper"])
    title = f"{seat.party}: {session.title}"
    document = build_document(title, [page], options, ["css/print-party.css"])
    return paper.send_pdf(request, document, title)


@require_POST
def start(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    session = operations.start_game_session(party, intent_of(request))
    undo = reverse("session_undo_start", args=[party_id, session.pk])
    messages.success(request, f"{session.title} has started.", extra_tags=undo)
    # From an earlier session's page, the way back would not show the new one.
    if "stay" in request.POST:
        return go_back(request, reverse("party", args=[party_id]))
    return redirect("party_sessions", party_id)


@require_POST
def end(request: HttpRequest, party_id: str, session_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    operations.end_game_session(seat.party, intent_of(request), session_id)
    undo = reverse("session_undo_end", args=[party_id, session_id])
    messages.success(request, f"{_session(seat, session_id).title} has ended.", extra_tags=undo)
    return redirect("party_session", party_id, session_id)


@get_or_post
def undo_start(request: HttpRequest, party_id: str, session_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    session = _session(seat, session_id)
    if request.method != "POST":
        return render_party_panel(request, seat, "sessions/undo_start", session=session)
    operations.undo_start(seat.party, intent_of(request), session_id)
    messages.success(request, f"Undone: the start of {session.title}.")
    return redirect("party_sessions", party_id)


@get_or_post
def undo_end(request: HttpRequest, party_id: str, session_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    session = _session(seat, session_id)
    if request.method != "POST":
        return render_party_panel(request, seat, "sessions/undo_end", session=session)
    operations.undo_end(seat.party, intent_of(request), session_id)
    messages.success(request, f"{session.title} goes on.")
    return go_back(request, reverse("party_sessions", args=[party_id]))


@get_or_post
def edit(request: HttpRequest, party_id: str, session_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    session = _session(seat, session_id)
    saved = {"name": session.name, "text": text_of(session)}
    form = GameSessionForm(
        sent(request), initial=saved | {f"seen_{key}": text for key, text in saved.items()}
    )
    if form.is_valid():
        with clashes_shown_on(form):
            seen, typed = form.texts("seen_"), form.texts()
            operations.edit_game_session(seat.party, intent_of(request), session_id, seen, typed)
            return go_back(request, reverse("party_session", args=[party_id, session_id]))
    return render_party_panel(
        request, seat, "sessions/edit", status_of(form), form=form, session=session
    )


@require_POST
def award(request: HttpRequest, party_id: str, session_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    form = GameSessionAwardForm(request.POST, roster_names(party))
    if not form.is_valid():
        reasons = [str(reason) for errors in form.errors.values() for reason in errors]
        raise IncompletePost if "xp" in form.errors else Refusal(*reasons)
    given = operations.award_for_game_session(
        party, intent_of(request), session_id, **form.cleaned_data
    )
    announce(request, party, given)
    return go_back(request, reverse("party_session", args=[party_id, session_id]))


def _session(seat: Member, session_id: str) -> GameSessionSummary:
    return _among(game_sessions_of(seat.party), session_id)


def _among(sessions: list[GameSessionSummary], session_id: str) -> GameSessionSummary:
    if not (found := next((s for s in sessions if s.pk == session_id), None)):
        raise access.Gone("That session has been removed.")
    return found


def _told(seat: Member, session: GameSessionSummary, *, with_secrets: bool) -> dict[str, Any]:
    recap = recap_of(seat.party, session, with_secrets=with_secrets)
    return {"party": seat.party, "session": session, "text": text_of(session), "recap": recap}


def _after_the_end(seat: Member, session: GameSessionSummary) -> dict[str, Any]:
    """A goal is part of a sheet, so a player is told only of their own."""
    roster = named_roster(seat.party)
    plans = [
        (record.persona.name, record.plan)
        for character, record in roster.items()
        if (seat.is_gm or character.owner_id == seat.user_id) and record.plan.sought
    ]
    is_offered = seat.is_gm and not standing_award(seat.party, session)
    earners = [(c.pk, record.persona.name) for c, record in roster.items()] if is_offered else []
    return {"plans": plans, "earners": earners, "xp_awards": XP_AWARDS}
