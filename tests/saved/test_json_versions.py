"""Stored JSON says its version, and a row says its game."""

import pytest
from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import ExpressionWrapper, F, JSONField, Value

from characters.models import Character, EdaCharacter, Party, Verdict
from eda_site.stored_json import VersionedJSONField, WrongJSONVersion, upgrade_json
from tests.cast import client_of
from tests.marrow.cast import wren


def as_stored(rows, field):
    return rows.values_list(ExpressionWrapper(F(field), JSONField()), flat=True).get()


def store(rows, field, value):
    rows.update(**{field: Value(value, JSONField())})


def test_every_json_column_of_the_characters_app_has_a_version():
    fields = [f for m in apps.get_app_config("characters").get_models() for f in m._meta.fields]
    kinds = {str(field): type(field) for field in fields if isinstance(field, JSONField)}
    assert "characters.LogLine.report" in kinds
    assert [name for name, kind in kinds.items() if kind is not VersionedJSONField] == []


@pytest.mark.parametrize("value", [{}, [["torch", 2]], {"version": 7, "data": "Сага 🐺"}, "7"])
def test_each_way_of_writing_stores_the_version_and_reads_back_the_data(db, value):
    party, rows = Party.objects.create(name="Ravens", options=value), Party.objects.all()
    for write in (
        party.save,
        lambda: rows.update(options=value),
        lambda: Party.objects.bulk_update([party], ["options"]),
    ):
        write()
        assert as_stored(rows, "options") == {"version": 1, "data": value}
        assert rows.get(options=value).options == rows.values_list("options", flat=True)[0] == value
        store(rows, "options", {})


def test_key_lookups_see_the_data(db):
    Party.objects.create(name="Ravens", options={"caps": [{"score": 110}]})
    found = Party.objects.filter(options__caps__0__score=110)
    assert found.values_list("options__caps", flat=True).get() == [{"score": 110}]
    assert not Party.objects.filter(options__version__isnull=False).exists()


def test_an_empty_column_stays_empty(bjorn):
    Verdict.objects.create(character=bjorn, approved=True, entries=0)
    assert Verdict.objects.get(snapshot__isnull=True).snapshot is None


def test_json_of_a_later_version_is_refused_with_the_reason_and_left_alone(bjorn, owner):
    rows, later = EdaCharacter.objects.all(), {"version": 99, "data": {"new": "layout"}}
    store(rows, "choices", later)
    page = client_of(owner).get(f"/characters/{bjorn.pk}/")
    assert page.status_code == 503
    assert "saved by a later version" in page.text
    assert as_stored(rows, "choices") == later


def test_json_that_missed_its_migration_is_not_misread(bjorn):
    store(EdaCharacter.objects.all(), "basket", [["torch", 2]])
    with pytest.raises(WrongJSONVersion, match="earlier version"):
        EdaCharacter.objects.get()


def test_an_upgrade_converts_each_row(db):
    party = Party.objects.create(name="Ravens", options={"cap": 110})
    upgrade_json(Party, "options", 2, lambda key, data: [key, data["cap"]])
    assert as_stored(Party.objects.all(), "options") == {"version": 2, "data": [party.pk, 110]}


def test_a_character_stores_its_game(bjorn, owner):
    stored = {bjorn.pk: "eda", wren(owner).pk: "marrow"}
    assert dict(Character.objects.values_list("pk", "game")) == stored


@pytest.mark.parametrize("model", [Character, Party])
def test_the_database_refuses_an_unknown_game(bjorn, party, model):
    with pytest.raises(IntegrityError, match="game_is_known"), transaction.atomic():
        model.objects.update(game="chess")
