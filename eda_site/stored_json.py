"""Every JSON column says which version of its layout a row was written in.

To change a layout so that old rows or old code would be misread, raise the field's `version`,
and call `upgrade_json` from a `RunPython` at the end of the migration for that change.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import ExpressionWrapper, F, Func, Value
from django.db.models.functions import JSONObject

_BATCH_SIZE = 500


class WrongJSONVersion(Exception):
    """A row holds JSON in a layout that this version of the program does not read."""


class VersionedJSONField(models.JSONField):
    """This field stores `{"version": 1, "data": ...}`. Models and key lookups see the data."""

    def __init__(self, *args: Any, version: int = 1, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.version = version

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        return name, path, args, {**kwargs, "version": self.version}

    def get_prep_value(self, value: Any) -> Any:
        return {"version": self.version, "data": super().get_prep_value(value)}

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        if value is None:
            return None
        stored = super().from_db_value(value, expression, connection)
        found = stored.get("version", 0) if isinstance(stored, dict) else 0
        if found == self.version:
            return stored["data"]
        detail = f"({self} is in format {found}, and this version reads format {self.version}.)"
        if found > self.version:
            raise WrongJSONVersion(
                "This was saved by a later version of Eda Character Builder, and is left as it "
                f"is. The host must upgrade to open it. {detail}"
            )
        raise WrongJSONVersion(
            "This was saved by an earlier version of Eda Character Builder after the site was "
            f"upgraded, and is left as it is. The host must stop that version. {detail}"
        )

    def get_transform(self, name: str) -> Any:
        plain = models.JSONField()
        data: Any = plain.get_transform("data")
        key: Any = plain.get_transform(name)
        return lambda column: key(data(column, output_field=plain))


def add_json_versions(app: str, fields: dict[str, list[str]]) -> migrations.RunPython:
    """Return the migration step that marks plain JSON as version 1. `fields` are by model."""

    def rewrite(apps: Apps, editor: BaseDatabaseSchemaEditor, *, forwards: bool) -> None:
        # SQLite keeps JSON as text, which JSON_OBJECT would quote.
        is_text = editor.connection.vendor == "sqlite"
        for model, names in fields.items():
            for name in names:
                rows = apps.get_model(app, model).objects.filter(**{f"{name}__isnull": False})
                if forwards:
                    data = Func(F(name), function="JSON") if is_text else F(name)
                    rows.update(**{name: JSONObject(version=Value(1), data=data)})
                else:
                    _rewrite_rows(rows, name, lambda _, stored: stored["data"])

    return migrations.RunPython(partial(rewrite, forwards=True), partial(rewrite, forwards=False))


def upgrade_json(
    model: type[models.Model], field: str, version: int, convert: Callable[[Any, Any], Any]
) -> None:
    """Give each row this version, and the data that `convert(pk, data)` returns."""
    rows = model._default_manager.filter(**{f"{field}__isnull": False})
    _rewrite_rows(
        rows, field, lambda key, old: {"version": version, "data": convert(key, old["data"])}
    )


def _rewrite_rows(
    rows: models.QuerySet[Any], field: str, rewrite: Callable[[Any, Any], Any]
) -> None:
    """Read and write the column as it is stored, whatever its field expects."""
    plain = models.JSONField()
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH_SIZE):
        batch = rows.filter(pk__in=keys[start : start + _BATCH_SIZE])
        changed = [
            rows.model(pk=key, **{field: Value(rewrite(key, stored), plain)})
            for key, stored in batch.values_list("pk", ExpressionWrapper(F(field), plain))
        ]
        rows.model.objects.bulk_update(changed, [field])
