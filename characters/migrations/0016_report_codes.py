"""Reports gain codes for what was read from their words, and existing logs gain checkpoints."""

from collections import Counter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count, Max, Q

from eda_site.stored_json import upgrade_json

PLACES = {"Vanguard": "vanguard", "Rearguard": "rearguard", "Waiting for Momentum": "waiting"}
CHANGES_TO_A_CHECKPOINT = 50


def add_codes(apps: Apps, _: object) -> None:
    log_line = apps.get_model("characters", "LogLine")
    scenes = apps.get_model("characters", "StoredScene").objects.values_list("party", "scene")
    enemies = {
        (party, piece["name"]): piece["id"]
        for party, scene in scenes
        for piece in scene["pieces"]
        if piece["piece"] == "enemy"
    }
    of_enemies = log_line.objects.filter(character=None, kind__in=("attack", "hit")).exclude(
        who="GM"
    )
    enemy_by_line = {
        line: enemies.get((party, who), 0)
        for line, party, who in of_enemies.values_list("pk", "party", "who")
    }

    def convert(line: int, report: dict[str, Any]) -> dict[str, Any]:
        place = PLACES.get(report["upshot"]) if report["kind"] == "initiative" else None
        # A weapon's name does not tell in which style it was used, so its key stays unknown.
        return {**report, "place": place, "roll_key": "", "enemy": enemy_by_line.get(line)}

    upgrade_json(log_line, "report", 2, convert)
    log_line.objects.filter(report__throws__0__isnull=False).update(rolled=True)
    log_line.objects.filter(report__throws__0__outcome="fumble").update(fumbled=True)


def remove_codes(apps: Apps, _: object) -> None:
    def convert(_: int, report: dict[str, Any]) -> dict[str, Any]:
        return {k: value for k, value in report.items() if k not in ("place", "roll_key", "enemy")}

    upgrade_json(apps.get_model("characters", "LogLine"), "report", 1, convert)


def count_rolls(apps: Apps, _: object) -> None:
    roll_count = apps.get_model("characters", "RollCount")
    lines = apps.get_model("characters", "LogLine").objects.exclude(character=None)
    counts = (
        lines.exclude(party=None)
        .values("party_id", "character_id")
        .annotate(
            name=Max("who"),
            last_line=Max("pk"),
            last_undo=Max("undone_in", default=0),
            rolls=Count("pk", filter=Q(rolled=True)),
            typed_rolls=Count("pk", filter=Q(typed=True)),
            undone=Count("pk", filter=Q(rolled=True, undone_at__isnull=False)),
            fumbles=Count("pk", filter=Q(fumbled=True, undone_at=None)),
        )
    )
    roll_count.objects.bulk_create(
        roll_count(typed=count.pop("typed_rolls"), **count) for count in counts
    )


def sum_states(apps: Apps, _: object) -> None:
    checkpoint = apps.get_model("characters", "StateCheckpoint")
    changes = apps.get_model("characters", "StateChange").objects.order_by("action_id")
    for character in list(changes.order_by().values_list("character", flat=True).distinct()):
        totals: Counter[str] = Counter()
        made, since, last_action = [], 0, 0
        rows = changes.filter(character=character).values_list("action", "counter", "amount")
        for action, counter, amount in rows:
            if action != last_action and since >= CHANGES_TO_A_CHECKPOINT:
                counters = {name: total for name, total in totals.items() if total}
                made.append(checkpoint(character_id=character, action_id=action, counters=counters))
                since = 0
            totals[counter] += amount
            since, last_action = since + 1, action
        checkpoint.objects.bulk_create(made)


class Migration(migrations.Migration):
    dependencies = [("characters", "0015_checkpoints")]

    operations = [
        migrations.RunPython(add_codes, remove_codes),
        migrations.RunPython(count_rolls, migrations.RunPython.noop),
        migrations.RunPython(sum_states, migrations.RunPython.noop),
    ]
