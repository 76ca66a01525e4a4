"""This migration stores the cost of a carried talent as a code."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from eda_site.stored_json import VersionedJSONField, upgrade_json

COST_CODES = {
    "Passive": "passive",
    "Free": "free",
    "1 AP": "one-ap",
    "Reaction": "reaction",
    "Action": "action",
}


def with_codes(_: str, homebrew: dict[str, Any]) -> dict[str, Any]:
    for talent in homebrew.get("talents", ()):
        talent["cost"] = COST_CODES[talent["cost"]]
    return homebrew


def encode_costs(apps: Apps, _: object) -> None:
    upgrade_json(apps.get_model("characters", "EdaCharacter"), "homebrew", 2, with_codes)


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_versions_and_games")]

    operations = [
        migrations.AlterField(
            model_name="edacharacter",
            name="homebrew",
            field=VersionedJSONField(default=dict, version=2),
        ),
        migrations.RunPython(encode_costs),
    ]
