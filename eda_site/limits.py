"""This module rate-limits costly actions, with counters in the database that processes share.

Each limit is far above what a table of players behind one address does. docs/hosting.md states it.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from eda_site.hosting.models import RateLimitCounter


@dataclass(frozen=True)
class Limit:
    """A limit allows so many `things` in a period that starts with the first of them."""

    things: str
    most: int
    minutes: int = 60


GUESTS = Limit("new players", 200)
CHARACTERS = Limit("new characters", 2000)
SAMPLES = Limit("sample parties", 30)
UPLOADS = Limit("uploads", 300)
MEGABYTES = Limit("megabytes uploaded", 1000)
PDFS = Limit("new PDFs", 600)


class OverLimit(Exception):
    """A client has passed a limit. Left uncaught, this becomes a page with status 429."""

    def __init__(self, limit: Limit, wait: timedelta) -> None:
        self.seconds = ceil(wait.total_seconds())
        minutes = ceil(self.seconds / 60)
        super().__init__(
            f"That would pass this site's limit of {limit.most:,} {limit.things} in "
            f"{limit.minutes} minutes. Try again in {minutes} minute{'s' * (minutes != 1)}."
        )


def spend(limit: Limit, who: str, amount: int = 1) -> None:
    """Count this against `who`, usually `client_of(request)`, or raise OverLimit and count nothing.

    Inside a transaction, a rollback takes the count back.
    """
    now, period = timezone.now(), timedelta(minutes=limit.minutes)
    with transaction.atomic():
        counter, _ = RateLimitCounter.objects.select_for_update().get_or_create(
            key=_key(limit, who), defaults={"ends_at": now}
        )
        # A period that ends too far ahead was begun by a clock that has been corrected since.
        if not now < counter.ends_at <= now + 2 * period:
            _delete_ended(counter, now)
            counter.spent, counter.ends_at = 0, now + period
        counter.spent += amount
        if counter.spent > limit.most:
            raise OverLimit(limit, counter.ends_at - now)
        counter.save()


def client_of(request: HttpRequest) -> str:
    """The visitor's address. The server has already put a trusted proxy's word in its place."""
    given: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ip_address(given.strip("[]"))
    except ValueError:
        return given
    if isinstance(address, IPv6Address):
        # A household has a whole /64 to choose its addresses from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def _delete_ended(current: RateLimitCounter, now: datetime) -> None:
    # Passing over locked rows means that two clients never wait for each other.
    ended = RateLimitCounter.objects.filter(ends_at__lte=now).exclude(pk=current.pk)
    RateLimitCounter.objects.filter(pk__in=ended.select_for_update(skip_locked=True)).delete()


def _key(limit: Limit, who: str) -> str:
    # Hashed, so that neither an address nor a mistyped name is stored.
    return salted_hmac(limit.things, ascii(who), algorithm="sha256").hexdigest()
