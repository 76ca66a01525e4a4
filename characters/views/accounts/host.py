"""These views let the host give a new sign-in link to a player who has lost theirs."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.forms.accounts import PlayerSearchForm
from characters.queries.holdings import account_contents, contents_of_accounts, players
from characters.views.posting import get_or_post
from eda_site import links
from eda_site.models import HostLink
from eda_site.pages import render_panel

PLAYERS_PAGE = 30
# Counting every player of a large site would be slow. A search finds the rest.
MOST_PLAYERS = 300


@get_or_post
def host_link(request: HttpRequest, secret: str) -> HttpResponse:
    digest = links.digest_of(secret)
    if not HostLink.objects.filter(pk=digest).exists():
        return render(request, "account/dead_link.html", {"for_host": True}, status=404)
    if request.method != "POST":
        return render(request, "account/host_link.html")
    request.session[links.HOST_KEY] = digest
    return redirect("host")


@require_safe
def host(request: HttpRequest) -> HttpResponse:
    _require_host(request)
    form = PlayerSearchForm(request.GET)
    search = form.cleaned_data["q"] if form.is_valid() else ""
    page = Paginator(players(search)[:MOST_PLAYERS], PLAYERS_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "players": contents_of_accounts(list(page)), "search": search}
    context["may_be_more"] = page.end_index() == MOST_PLAYERS
    return render(request, "account/host.html", context)


@require_POST
def player_link(request: HttpRequest, user_id: int) -> HttpResponse:
    _require_host(request)
    user = get_object_or_404(players(), pk=user_id)
    context = {"player": account_contents(user), "path": links.new_sign_in_link(user)}
    return render_panel(request, "account/player_link.html", context)


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    _require_host(request)
    links.end_host_link()
    messages.success(request, "The host's page is closed, and its link no longer works.")
    return redirect("home")


def _require_host(request: HttpRequest) -> None:
    if not links.is_host(request):
        raise Http404
