"""This module answers a POST that the browser's outbox sends again, without running its view.

An operation's own idempotency key stops two copies that arrive together. A receipt also covers
the operations that have no key, and the views that would find a repeat's subject gone.
"""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.messages.storage.base import BaseStorage, Message
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone

from eda_site.models import Receipt, User
from eda_site.pages import Handler

_KEY_HEADER, _USER_HEADER = "Idempotency-Key", "Eda-User"
_RECEIPT_LIFETIME = timedelta(days=7)
# For this long, the key of a visitor's first save signs in as the guest that it made.
_SIGN_IN_LIFETIME = timedelta(hours=1)
_CONFLICT = 409


def outbox_key(request: HttpRequest) -> str:
    """Return the idempotency key of a POST from the outbox, or "" for any other request."""
    return request.headers.get(_KEY_HEADER, "") if request.method == "POST" else ""


class ReceiptMiddleware:
    """This middleware stores where each POST from the outbox led, and leads a repeat there."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not outbox_key(request):
            return self.get_response(request)
        was_visitor = not request.user.is_authenticated
        earlier = len(messages.get_messages(request))
        response = self.get_response(request)
        if isinstance(response, HttpResponseRedirect) and isinstance(request.user, User):
            added = _messages_after(request, earlier)
            success = next((one for one in added if one.level == messages.SUCCESS), None)
            receipt = Receipt(
                digest=_digest(request),
                user=request.user,
                location=response.url,
                refusal=" ".join(str(one) for one in added if one.level == messages.ERROR),
                success=str(success or ""),
                undo=(success and success.extra_tags) or "",
                made_guest=was_visitor,
            )
            _store(receipt)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """This runs after the CSRF check."""
        if not outbox_key(request):
            return None
        if request.headers.get(_USER_HEADER, "") not in ("", str(request.user.pk)):
            reason = "You have been signed out since then, so nothing was changed."
            return render(request, "gone.html", {"reason": reason}, status=_CONFLICT)
        if not (receipt := Receipt.objects.filter(pk=_digest(request)).first()):
            return None
        if not request.user.is_authenticated and _signs_in(receipt):
            login(request, receipt.user)
        if receipt.user_id != request.user.pk:
            return None
        if receipt.refusal:
            messages.error(request, receipt.refusal)
        if receipt.success:
            messages.success(request, receipt.success, extra_tags=receipt.undo)
        return HttpResponseRedirect(receipt.location)


def _digest(request: HttpRequest) -> str:
    return sha256(ascii((request.path, outbox_key(request))).encode()).hexdigest()


def _signs_in(receipt: Receipt) -> bool:
    """The lost reply to a first save also held the cookie of the guest who owns what it saved."""
    is_recent = timezone.now() - receipt.created_at < _SIGN_IN_LIFETIME
    guest = receipt.user
    return receipt.made_guest and is_recent and guest.is_guest and guest.sessions.exists()


def _messages_after(request: HttpRequest, earlier: int) -> list[Message]:
    """Return the messages that the view added to the earlier ones, and leave them unread."""
    storage = messages.get_messages(request)
    assert isinstance(storage, BaseStorage)
    if len(storage) == earlier:
        return []
    added = list(storage)[earlier:]
    storage.used = False
    return added


def _store(receipt: Receipt) -> None:
    # The action is already saved, so a full disk here must not make it look as if it had failed.
    with suppress(DatabaseError), transaction.atomic():
        Receipt.objects.filter(created_at__lt=timezone.now() - _RECEIPT_LIFETIME).delete()
        Receipt.objects.bulk_create([receipt], ignore_conflicts=True)
