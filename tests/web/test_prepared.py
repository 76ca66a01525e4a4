"""A prepared query gives what its queryset would."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from characters.models import Character
from eda_site.models import Session
from eda_site.prepared import prepared
from tests import cast


@prepared
def named(owner_id, names):
    found = Character.objects.filter(owner=owner_id, name__in=names, binned_at=None)
    return found.select_related("eda").order_by("name")


@pytest.fixture
def three(owner):
    return [cast.stored(owner, cast.case(name)) for name in ("bjorn", "maren", "ysolde")]


def test_each_call_has_its_own_keys(owner, three):
    bjorn, maren, ysolde = three
    assert named(owner.pk, [ysolde.name, bjorn.name]) == [bjorn, ysolde]
    assert named(owner.pk, [maren.name, maren.name]) == [maren]
    assert named(owner.pk, [maren.name]) == [maren]
    assert named(owner.pk, []) == []
    assert named(cast.guest().pk, [maren.name]) == []


def test_rows_are_fresh_and_whole(owner, bjorn, django_assert_num_queries):
    named(owner.pk, [bjorn.name])
    Character.objects.update(revision="later")
    with django_assert_num_queries(1):
        [found] = named(owner.pk, [bjorn.name])
        assert (found.revision, found.created_at) == ("later", bjorn.created_at)
        assert found.eda.choices["heritage"] == cast.case("bjorn").build.choices.heritage


@pytest.mark.parametrize("name", ["' OR 1=1 --", "%s", "1987654000"])
def test_a_key_is_only_ever_a_value(owner, bjorn, name):
    assert named(owner.pk, [name]) == []
    Character.objects.update(name=name)
    assert named(owner.pk, [name]) == [bjorn]


def test_a_query_that_changes_its_key_is_refused(db):
    like = prepared(lambda name: Character.objects.filter(name__contains=name))
    with pytest.raises(TypeError, match="does more with a key"):
        like("Bjorn")


@pytest.mark.parametrize(
    "shaped",
    [
        lambda found: found.values_list("created_at", flat=True),
        lambda found: found.values_list("eda__choices", "journal_shared", "binned_at", "pk"),
        lambda found: found.values_list("name").annotate(Count("history")),
    ],
)
def test_values_are_converted_as_a_querysets_are(owner, three, shaped):
    def query(owner_id):
        return shaped(Character.objects.filter(owner=owner_id).order_by("name"))

    assert prepared(query)(owner.pk) == list(query(owner.pk))
    assert len(prepared(query)(owner.pk)) == 3


@pytest.mark.parametrize(
    "shaped",
    [
        lambda found: found.values("name"),
        lambda found: found.values_list("name", named=True),
        lambda found: found.annotate(Count("history")),
        lambda found: found.prefetch_related("history"),
    ],
)
def test_a_shape_that_would_come_out_wrong_is_refused(db, shaped):
    with pytest.raises(TypeError, match="can be prepared"):
        prepared(lambda name: shaped(Character.objects.filter(name=name)))("Bjorn")


@pytest.mark.django_db(transaction=True)
def test_threads_share_a_query(owner, three):
    def ask(character):
        try:
            return all(named(owner.pk, [character.name]) == [character] for _ in range(50))
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(ask, three))


def test_a_session_signs_nobody_in_once_it_has_ended(owner, bjorn):
    client, sheet = cast.client_of(owner), f"/characters/{bjorn.pk}/"
    assert client.get(sheet).status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get(sheet).status_code == 404
