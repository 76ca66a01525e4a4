"""This migration marks existing packs as version 1, and stores a talent's cost as a code."""

from typing import Any

from django.db import migrations, models

COST_CODES = {
    "Passive": "passive",
    "Free": "free",
    "1 AP": "one-ap",
    "Reaction": "reaction",
    "Action": "action",
}


def encode_costs(apps: Any, schema_editor: Any) -> None:
    talents = apps.get_model("rules", "Talent").objects.using(schema_editor.connection.alias)
    for label, code in COST_CODES.items():
        talents.filter(cost=label).update(cost=code)


class Migration(migrations.Migration):
    dependencies = [("rules", "0003_spell_outcomes")]

    operations = [
        migrations.AddField("pack", "version", models.PositiveSmallIntegerField(default=1)),
        migrations.AlterField("pack", "version", models.PositiveSmallIntegerField(default=2)),
        migrations.RunPython(encode_costs, migrations.RunPython.noop),
    ]
