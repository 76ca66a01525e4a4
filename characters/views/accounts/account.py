"""These views show and change the signed-in user's own account."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from characters.forms.accounts import DeleteAccountForm, NameAndPasswordForm
from characters.operations import accounts
from characters.queries.holdings import account_contents
from characters.views.posting import get_or_post, refusals_shown_on, sent, status_of
from eda_site import links
from eda_site.limits import client_of, spend
from eda_site.models import User
from eda_site.pages import go_back, render_panel, way_back
from eda_site.passwords import TRIES_BY_CLIENT
from eda_site.sessions import clear_site_data, sign_out_others


def signed_in(
    view: Callable[[HttpRequest, User], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Hand the view its user. A visitor who has saved nothing has no account to look at."""

    @wraps(view)
    def with_user(request: HttpRequest) -> HttpResponse:
        user = request.user
        return view(request, user) if isinstance(user, User) else redirect("sign_in")

    return with_user


@require_safe
@signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    context = {
        "owned": account_contents(user),
        "links": user.links.count(),
        "devices": user.sessions.live().count(),
        "is_host": links.is_host(request),
    }
    return render(request, "account/account.html", context)


@get_or_post
@signed_in
def new_link(request: HttpRequest, user: User) -> HttpResponse:
    path = links.link_to_show(request, user) if request.method == "POST" else None
    context = {"own_link": path, "back": way_back(request, reverse("account"))}
    return render_panel(request, "account/new_link.html", context)


@require_POST
@signed_in
def kept_link(request: HttpRequest, user: User) -> HttpResponse:
    accounts.confirm_link_saved(user)
    messages.success(request, "Good. That link brings you back on any device.")
    return go_back(request, reverse("home"))


@require_POST
@signed_in
def revoke(request: HttpRequest, user: User) -> HttpResponse:
    remove_password = "remove_password" in request.POST
    links.revoke_links(request, user, remove_password=remove_password)
    done = "Your links are revoked, and your other devices are signed out."
    if remove_password:
        messages.success(
            request, f"{done} The name and password are removed. Save a new link, or set new ones."
        )
    elif user.is_guest:
        messages.success(request, done)
    else:
        messages.success(request, f"{done} The password of {user} still signs in.")
    return redirect("account")


@sensitive_post_parameters()
@get_or_post
@signed_in
def password(request: HttpRequest, user: User) -> HttpResponse:
    form = NameAndPasswordForm(sent(request), user)
    if form.is_valid():
        spend(TRIES_BY_CLIENT, client_of(request))
        with refusals_shown_on(form):
            _save_password(request, user, **form.cleaned_data)
            return redirect("account")
    return render(request, "account/password.html", {"form": form}, status=status_of(form))


@get_or_post
@signed_in
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = DeleteAccountForm(sent(request))
    if form.is_valid():
        with refusals_shown_on(form):
            accounts.delete_account(user, request.POST.get("seen", ""))
            logout(request)
            messages.success(request, "Your account has been deleted.")
            return clear_site_data(redirect("home"))
    context = {"form": form, "owned": account_contents(user)}
    return render(request, "account/delete.html", context, status=status_of(form))


def _save_password(request: HttpRequest, user: User, name: str, password: str) -> None:
    replaces = bool(password) and user.has_usable_password()
    accounts.name_account(user, name, password)
    if replaces:
        sign_out_others(request, user)
        messages.success(request, "Your password is changed. Your other devices are signed out.")
    else:
        messages.success(request, f"You can sign in as {name} on any device.")
