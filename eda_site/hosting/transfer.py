"""This module copies every row between two databases of one schema, whatever their engines."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from eda_site.hosting import environment, schema

# Rows held at once. Some carry a portrait.
_BATCH = 200


@contextmanager
def sqlite_file(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection to a SQLite file that is not the site's database."""
    # A scratch file needs neither a write-ahead log nor a sync at every commit.
    options = {"init_command": "PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF"}
    config = {**environment.sqlite(path), "OPTIONS": options}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    try:
        yield database
    finally:
        database.close()


@contextmanager
def as_default(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Point this thread's ORM at another database, data migrations included."""
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace all that the target holds, wholly or not at all."""
    with as_default(source):
        tables = schema.tables(source)
    with as_default(target), transaction.atomic(), target.cursor() as cursor:
        names = [table._meta.db_table for table in tables]
        for statement in target.ops.sql_flush(no_style(), names):
            cursor.execute(statement)
        # Foreign keys are deferred, so the order of the tables does not matter.
        for table in tables:
            _copy_table(table, source, target)
        target.check_constraints()
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _copy_table(
    table: type[models.Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    # Not bulk_create(), which would stamp auto_now fields with the time of the copy.
    fields = [f for f in table._meta.local_fields if f.concrete and not f.generated]
    quote = target.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(table._meta.db_table),
        ", ".join(quote(str(field.column)) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    rows = table._base_manager.order_by().values_list(*(f.attname for f in fields)).iterator(_BATCH)
    with as_default(source), target.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            prepared = [
                [_prepare(*pair, target) for pair in zip(fields, row, strict=True)] for row in batch
            ]
            cursor.executemany(insert, prepared)


def _prepare(field: "models.Field[Any, Any]", value: Any, target: BaseDatabaseWrapper) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        # JSON's null reads as None too, and saving would turn it into SQL's.
        return field.get_db_prep_value(None, target)
    return field.get_db_prep_save(value, target)
