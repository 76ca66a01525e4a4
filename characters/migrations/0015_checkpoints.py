import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import eda_site.stored_json


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0014_homebrew_codes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RollCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_line", models.BigIntegerField(default=0)),
                ("last_undo", models.BigIntegerField(default=0)),
                ("name", models.CharField(blank=True, max_length=120)),
                ("rolls", models.PositiveIntegerField(default=0)),
                ("typed", models.PositiveIntegerField(default=0)),
                ("undone", models.PositiveIntegerField(default=0)),
                ("fumbles", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="StateCheckpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("counters", eda_site.stored_json.VersionedJSONField(version=1)),
            ],
        ),
        migrations.AddField(
            model_name="logline",
            name="fumbled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="logline",
            name="rolled",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="logline",
            name="report",
            field=eda_site.stored_json.VersionedJSONField(version=2),
        ),
        migrations.AlterField(
            model_name="statechange",
            name="character",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="state_changes",
                to="characters.character",
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                fields=["party", "character", "id"], name="log_of_party_by_character"
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(fields=["party", "kind", "id"], name="log_of_party_by_kind"),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                condition=models.Q(("undone_in__isnull", False)),
                fields=["character", "undone_in"],
                name="undos_of_character",
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                condition=models.Q(("typed", True)), fields=["party", "-id"], name="log_typed"
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                condition=models.Q(("undone_at__isnull", False)),
                fields=["party", "-id"],
                name="log_undone",
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                condition=models.Q(("fumbled", True)), fields=["party", "-id"], name="log_fumbled"
            ),
        ),
        migrations.AddIndex(
            model_name="statechange",
            index=models.Index(fields=["character", "action"], name="changes_of_character"),
        ),
        migrations.AddField(
            model_name="rollcount",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="roll_counts",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            model_name="rollcount",
            name="party",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="roll_counts",
                to="characters.party",
            ),
        ),
        migrations.AddField(
            model_name="statecheckpoint",
            name="action",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.action",
            ),
        ),
        migrations.AddField(
            model_name="statecheckpoint",
            name="character",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="checkpoints",
                to="characters.character",
            ),
        ),
        migrations.AddConstraint(
            model_name="rollcount",
            constraint=models.UniqueConstraint(
                models.F("party"), models.F("character"), name="one_roll_count_to_a_character"
            ),
        ),
        migrations.AddIndex(
            model_name="statecheckpoint",
            index=models.Index(fields=["character", "action"], name="checkpoints_of_character"),
        ),
    ]
