"""These helpers turn a POST into an Intent, and a Refusal into a message for the player."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import NAMESPACE_URL, uuid5

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_http_methods

from characters.access import Closed, Gone
from characters.forms.editing import EditingForm
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.editing import EditedElsewhere
from eda_site.guests import user_or_new_guest
from eda_site.limits import client_of
from eda_site.pages import UNPROCESSABLE, go_back, is_in_panel, page_on_screen
from eda_site.receipts import outbox_key
from eda_site.stored_json import WrongJSONVersion
from rules.reference.volume import is_over_the_page

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class IncompletePost(Refusal):
    """A POST lacks a field that every page of ours would send."""

    def __init__(self) -> None:
        super().__init__("That form was incomplete, so nothing was changed. Please try again.")


def sent(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to, or None if nothing was posted."""
    return request.POST if request.method == "POST" else None


def is_committing(request: HttpRequest) -> bool:
    """Whether a form was sent to be acted on, and not only to be previewed."""
    return request.method == "POST" and "preview" not in request.POST


def status_of(form: forms.BaseForm) -> int:
    return UNPROCESSABLE if form.errors else 200


def intent_of(request: HttpRequest) -> Intent:
    """Derive the idempotency key from the outbox's, or else from all that the form sent.

    A form has its page's one-time token. A visitor who has saved nothing yet becomes a guest here.
    """
    if not outbox_key(request) and not request.POST.get("once"):
        raise IncompletePost
    user = user_or_new_guest(request)
    pairs = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    key = uuid5(NAMESPACE_URL, ascii((user.pk, request.path, outbox_key(request) or pairs)))
    return Intent(user, key, client=client_of(request))


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Put a refusal among the form's errors, so that it is shown again with what was typed."""
    try:
        yield
    except AlreadyDone:
        raise
    except Refusal as refusal:
        form.add_error(None, forms.ValidationError(list(refusal.reasons)))


@contextmanager
def clashes_shown_on(form: EditingForm) -> Iterator[None]:
    """As `refusals_shown_on`, and the form also shows any text that was saved elsewhere."""
    with refusals_shown_on(form):
        try:
            yield
        except EditedElsewhere as clash:
            form.now_seeing(clash.saved)
            raise


class RefusalMiddleware(MiddlewareMixin):
    """This middleware shows an uncaught Refusal as a message on the page that the player was on."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, WrongJSONVersion):
            return render(request, "wrong_version.html", {"reason": error}, status=503)
        if isinstance(error, Closed):
            # htmx shows no 404, and the refresh of an open page must put the notice in its place.
            is_refresh = (
                request.method == "GET" and page_on_screen(request) == request.get_full_path()
            )
            shown = {"seat": error.seat, "party": error.seat.party}
            return render(request, "party/closed.html", shown, status=200 if is_refresh else 404)
        is_covered = "preview" in request.POST or is_over_the_page(request)
        if isinstance(error, Gone) and (is_covered or not is_in_panel(request)):
            # There is no page to refresh, or an open dialog would hide its message.
            context = {"reason": error, **getattr(request.resolver_match, "kwargs", {})}
            return render(request, "gone.html", context, status=404)
        if not isinstance(error, Refusal | Gone):
            return None
        if not isinstance(error, AlreadyDone):
            messages.error(request, str(error))
        elif not outbox_key(request):
            messages.info(request, str(error))
        default = page_on_screen(request) or request.get_full_path()
        return go_back(request, default if request.method == "POST" else "/")
