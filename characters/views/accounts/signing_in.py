"""These views sign a browser in or out, without stranding the guest that it was."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from characters.forms.accounts import LeaveGuestForm, SignInForm, SwitchAccountForm
from characters.operations.accounts import merge_accounts
from characters.queries.holdings import AccountContents, account_contents
from characters.views.posting import get_or_post, refusals_shown_on, sent, status_of
from eda_site.limits import OverLimit
from eda_site.links import link_to_show, user_of_link
from eda_site.models import User
from eda_site.pages import local_path
from eda_site.passwords import user_of_password
from eda_site.sessions import clear_site_data

TOO_MANY_TRIES = 429


@get_or_post
def link(request: HttpRequest, secret: str) -> HttpResponse:
    account = user_of_link(secret)
    if not account:
        return render(request, "account/dead_link.html", status=404)
    form = SwitchAccountForm(sent(request), None if account == request.user else _guest(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return _switch(request, account, form)
    return _ask(request, "link", form, account=account_contents(account))


@sensitive_post_parameters()
@get_or_post
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(sent(request), _guest(request))
    if form.is_valid():
        typed = form.cleaned_data
        try:
            account = user_of_password(request, typed["name"], typed["password"])
        except OverLimit as refusal:
            form.add_error(None, f"{refusal} Your private link works meanwhile.")
            response = _ask(request, "sign_in", form)
            response.status_code, response["Retry-After"] = TOO_MANY_TRIES, refusal.seconds
            return response
        if account:
            with refusals_shown_on(form):
                return _switch(request, account, form)
        else:
            form.add_error(None, "That name and password do not go together.")
    return _ask(request, "sign_in", form)


@get_or_post
def sign_out(request: HttpRequest) -> HttpResponse:
    form = LeaveGuestForm(sent(request), _guest(request))
    if form.is_valid():
        logout(request)
        messages.success(request, "You are signed out.")
        return clear_site_data(redirect("home"))
    if not request.user.is_authenticated:
        return redirect("home")
    return _ask(request, "sign_out", form)


def _guest(request: HttpRequest) -> AccountContents | None:
    user = request.user
    return account_contents(user) if isinstance(user, User) and user.is_guest else None


def _ask(request: HttpRequest, page: str, form: LeaveGuestForm, **context: Any) -> HttpResponse:
    own_link = link_to_show(request, form.guest.user) if form.guest else None
    context |= {"form": form, "guest": form.guest, "own_link": own_link}
    return render(request, f"account/{page}.html", context, status=status_of(form))


def _switch(request: HttpRequest, account: User, form: SwitchAccountForm) -> HttpResponse:
    was_another = request.user.is_authenticated and request.user != account
    if form.guest and form.cleaned_data["bring"]:
        merge_accounts(form.guest.user, account)
    login(request, account)
    messages.success(request, "You are signed in on this device.")
    onward = HttpResponseRedirect(local_path(request.GET.get("next")))
    return clear_site_data(onward) if was_another else onward
