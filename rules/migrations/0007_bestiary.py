"""Creatures gain a table, and an item says whether it is a service."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0006_spell_effects"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="service",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Creature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=100)),
                ("name", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("retired", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField(default=0)),
                ("family", models.SlugField(blank=True)),
                ("fair_count", models.PositiveSmallIntegerField(default=0)),
                ("hp", models.PositiveIntegerField()),
                ("defense", models.PositiveIntegerField(default=0)),
                ("shield", models.PositiveIntegerField(default=0)),
                ("reactions", models.PositiveIntegerField(default=0)),
                ("ip", models.PositiveIntegerField(default=0)),
                ("attributes", models.JSONField(blank=True, default=dict)),
                ("attacks", models.JSONField(blank=True, default=list)),
                ("abilities", models.JSONField(blank=True, default=list)),
                (
                    "pack",
                    models.ForeignKey(
                        default="book",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.pack",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        models.F("pack"), models.F("slug"), name="creature_slug_in_pack"
                    )
                ],
            },
        ),
    ]
