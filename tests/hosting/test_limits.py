import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.files.limits import MEGABYTE, MOST_ARCHIVE_BYTES
from characters.models import Character
from eda_site import limits
from eda_site.hosting.gateway import LARGEST_REQUEST
from eda_site.hosting.models import RateLimitCounter
from eda_site.limits import Limit, OverLimit, client_of, spend
from eda_site.models import User
from tests import cast
from tests.servers import ROOT
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

ROLLS = Limit("rolls", 3, minutes=10)


def allowed(limit, who, amount=1):
    try:
        spend(limit, who, amount)
    except OverLimit:
        return False
    return True


def start_character(address):
    client = Client(REMOTE_ADDR=address)
    form = open_page(client, "/new/").html.select_one("main form[method=post]")
    sent = {"once": form.select_one("[name=once]")["value"], "lineage": "a"}
    return client.post(form["action"], sent)


def test_each_client_has_its_own_count_of_each_thing(db):
    assert [allowed(ROLLS, "bjorn") for _ in range(4)] == [True, True, True, False]
    assert allowed(ROLLS, "maren")
    assert allowed(Limit("rests", 1), "bjorn")


def test_a_refusal_costs_nothing_and_says_how_long_to_wait(db):
    spend(ROLLS, "bjorn", 2)
    with pytest.raises(OverLimit, match=r"3 rolls in 10 minutes\. Try again in 10 minutes\."):
        spend(ROLLS, "bjorn", 2)
    assert allowed(ROLLS, "bjorn")


def test_counts_are_forgotten_when_their_time_is_up(db):
    for who in ("bjorn", "maren"):
        spend(ROLLS, who, 3)
    RateLimitCounter.objects.update(ends_at=timezone.now())
    assert allowed(ROLLS, "bjorn", 3)
    assert RateLimitCounter.objects.count() == 1


def test_a_clock_that_was_ahead_locks_nobody_out(db):
    spend(ROLLS, "bjorn", 3)
    RateLimitCounter.objects.update(ends_at=timezone.now() + timedelta(days=400))
    assert allowed(ROLLS, "bjorn", 3)


def test_requests_at_the_same_moment_cannot_pass_a_limit(transactional_db):
    def attempt(_):
        try:
            return allowed(ROLLS, "bjorn")
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as pool:
        assert sum(pool.map(attempt, range(24))) == ROLLS.most


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:0:1:aaaa::7", "2001:db8:0:1::/64"),
        ("[::1]", "::/64"),
        ("localhost", "localhost"),
    ],
)
def test_a_client_is_an_address_or_an_ipv6_network(rf, address, counted_as):
    assert client_of(rf.get("/", REMOTE_ADDR=address)) == counted_as


def test_one_address_makes_only_so_many_guests(book):
    spend(limits.GUESTS, "203.0.113.9", limits.GUESTS.most - 1)
    assert start_character("203.0.113.9").status_code == 302

    refused = start_character("203.0.113.9")

    assert refused.status_code == 429
    assert 3500 < int(refused["Retry-After"]) <= 3600
    assert "limit of 200 new players" in refused.text
    assert User.objects.count() == 1
    assert start_character("203.0.113.10").status_code == 302


def test_one_address_makes_only_so_many_characters(book):
    spend(limits.CHARACTERS, "203.0.113.9", limits.CHARACTERS.most - 1)
    assert start_character("203.0.113.9").status_code == 302
    assert "limit of 2,000 new characters" in start_character("203.0.113.9").text
    assert Character.objects.count() == 1


@pytest.mark.parametrize("limit", [limits.UPLOADS, limits.MEGABYTES], ids=["count", "size"])
def test_uploads_are_counted_wherever_they_are_sent(player, limit):
    def upload():
        return player.post("/new/", {"file": SimpleUploadedFile("big", bytes(1_000_000))})

    spend(limit, "127.0.0.1", limit.most - 1)
    assert upload().status_code != 429
    assert limit.things in upload().text
    assert start_character("127.0.0.1").status_code == 302


def test_only_a_pdf_that_must_be_made_is_counted(player, bjorn):
    # Other tests may have printed Bjorn already.
    Character.objects.update(name=uuid4().hex)
    sheet, preview = (reverse(name, args=[bjorn.pk]) for name in ("pdf", "print_preview"))
    spend(limits.PDFS, "127.0.0.1", limits.PDFS.most - 1)
    assert [player.get(sheet).content[:5] for _ in range(2)] == [b"%PDF-"] * 2
    for address in (sheet, preview):
        assert "limit of 600 new PDFs" in player.get(address, {"paper": "letter"}).text


def test_a_pdf_begun_ahead_is_counted_too_and_its_page_always_opens(player, bjorn, settings):
    settings.PRINT_AHEAD = True
    Character.objects.update(name=uuid4().hex)
    page, sheet = (reverse(name, args=[bjorn.pk]) for name in ("print", "pdf"))
    spend(limits.PDFS, "127.0.0.1", limits.PDFS.most - 1)
    for paper, status in (("a4", 200), ("letter", 429)):
        assert player.get(page, {"paper": paper}).status_code == 200
        assert player.get(sheet, {"paper": paper}).status_code == status


def test_a_partys_pdf_is_counted_before_it_is_begun(gm, party):
    Character.objects.update(name=uuid4().hex)
    spend(limits.PDFS, "127.0.0.1", limits.PDFS.most)
    assert (
        cast.client_of(gm).get(reverse("party_print_progress", args=[party.pk])).status_code == 429
    )


def test_too_much_text_is_refused_with_the_limit(player, bjorn):
    refused = player.post(reverse("story", args=[bjorn.pk]), {"story": "a" * 3_000_000})
    assert refused.status_code == 413
    assert "2.5\xa0MB of text" in refused.text


def test_the_server_takes_the_largest_file_that_can_be_imported():
    assert LARGEST_REQUEST > MOST_ARCHIVE_BYTES + MEGABYTE


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs/hosting.md").read_text().lower()
    stated = [limit for limit in vars(limits).values() if isinstance(limit, Limit)]
    assert stated
    for limit in stated:
        assert re.search(rf"\| {limit.things.lower()}.* \| {limit.most:,} \|", manual), limit
