"""Lines of the log gain the command that made them, and say whether their hit waits."""

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

import eda_site.stored_json


def mark_hits(apps: Apps, _: object) -> None:
    """Fill the new columns for each running fight, whose hits waited for two rounds at most."""
    log_line = apps.get_model("characters", "LogLine")
    scenes = apps.get_model("characters", "StoredScene").objects.values_list("party", "scene")
    for party, scene in scenes:
        for fight in (p for p in scene["pieces"] if p["piece"] == "fight" and not p["is_over"]):
            lines = log_line.objects.filter(party=party, pk__gt=fight["previous"], undone_at=None)
            hits, answered = set(), set()
            for pk, character, report in lines.values_list("pk", "character", "report"):
                if report["damage"] and (character or report["aimed_at"]):
                    hits.add(pk)
                if report["answers"]:
                    answered.add(report["answers"])
                    lines.filter(pk=pk).update(answers=report["answers"])
            lines.filter(pk__in=hits - answered).update(waiting=True)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0022_stash"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="logline",
            name="answers",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="logline",
            name="command",
            field=eda_site.stored_json.VersionedJSONField(blank=True, null=True, version=1),
        ),
        migrations.AddField(
            model_name="logline",
            name="is_part",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="logline",
            name="request",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="logline",
            name="waiting",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="scenechange",
            name="asked",
            field=eda_site.stored_json.VersionedJSONField(default=dict, version=1),
        ),
        migrations.AddField(
            model_name="scenechange",
            name="snapshot",
            field=eda_site.stored_json.VersionedJSONField(blank=True, null=True, version=1),
        ),
        migrations.AlterField(
            model_name="statechange",
            name="counter",
            field=models.CharField(max_length=200),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                condition=models.Q(("waiting", True)), fields=["party", "-id"], name="log_waiting"
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                condition=models.Q(("request__isnull", False)),
                fields=["party", "-id"],
                name="log_requested",
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(
                condition=models.Q(("answers__isnull", False)),
                fields=["answers"],
                name="log_answers",
            ),
        ),
        migrations.RunPython(mark_hits, migrations.RunPython.noop),
    ]
