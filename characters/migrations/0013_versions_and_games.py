from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

from eda_site.stored_json import VersionedJSONField, add_json_versions

JSON_FIELDS = {
    "CheckedEntries": ["places"],
    "EdaCharacter": ["basket", "choices", "homebrew", "options"],
    "HistoryEntry": ["details"],
    "LogLine": ["report"],
    "MarrowCharacter": ["choices"],
    "MarrowRoll": ["roll"],
    "Party": ["options"],
    "SceneChange": ["after", "before"],
    "StoredScene": ["scene"],
    "Verdict": ["snapshot"],
}


def name_games(apps: Apps, _: object) -> None:
    apps.get_model("characters", "Character").objects.filter(eda=None).update(game="marrow")


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0012_party_bin"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="game",
            field=models.CharField(
                choices=[("eda", "Eda"), ("marrow", "Marrow")], default="eda", max_length=20
            ),
        ),
        migrations.AlterField(
            model_name="checkedentries",
            name="places",
            field=VersionedJSONField(default=list, version=1),
        ),
        migrations.AlterField(
            model_name="edacharacter",
            name="basket",
            field=VersionedJSONField(default=list, version=1),
        ),
        migrations.AlterField(
            model_name="edacharacter",
            name="choices",
            field=VersionedJSONField(default=dict, version=1),
        ),
        migrations.AlterField(
            model_name="edacharacter",
            name="homebrew",
            field=VersionedJSONField(default=dict, version=1),
        ),
        migrations.AlterField(
            model_name="edacharacter",
            name="options",
            field=VersionedJSONField(default=dict, version=1),
        ),
        migrations.AlterField(
            model_name="historyentry",
            name="details",
            field=VersionedJSONField(version=1),
        ),
        migrations.AlterField(
            model_name="logline",
            name="report",
            field=VersionedJSONField(version=1),
        ),
        migrations.AlterField(
            model_name="marrowcharacter",
            name="choices",
            field=VersionedJSONField(default=dict, version=1),
        ),
        migrations.AlterField(
            model_name="marrowroll",
            name="roll",
            field=VersionedJSONField(version=1),
        ),
        migrations.AlterField(
            model_name="party",
            name="game",
            field=models.CharField(
                choices=[("eda", "Eda"), ("marrow", "Marrow")], default="eda", max_length=20
            ),
        ),
        migrations.AlterField(
            model_name="party",
            name="options",
            field=VersionedJSONField(default=dict, version=1),
        ),
        migrations.AlterField(
            model_name="scenechange",
            name="after",
            field=VersionedJSONField(version=1),
        ),
        migrations.AlterField(
            model_name="scenechange",
            name="before",
            field=VersionedJSONField(version=1),
        ),
        migrations.AlterField(
            model_name="storedscene",
            name="scene",
            field=VersionedJSONField(version=1),
        ),
        migrations.AlterField(
            model_name="verdict",
            name="snapshot",
            field=VersionedJSONField(blank=True, null=True, version=1),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("game__in", ["eda", "marrow"])), name="character_game_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="party",
            constraint=models.CheckConstraint(
                condition=models.Q(("game__in", ["eda", "marrow"])), name="party_game_is_known"
            ),
        ),
        # Rows change last: PostgreSQL cannot alter a table that has constraint checks pending.
        migrations.RunPython(name_games, migrations.RunPython.noop),
        add_json_versions("characters", JSON_FIELDS),
    ]
