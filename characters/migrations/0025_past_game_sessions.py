from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations

LONG_PAUSE = timedelta(hours=6)
AFTERMATH = timedelta(days=1)


def mark_off_past_play(apps: Any, schema_editor: Any) -> None:
    """Give each party the sessions that would have started and ended by themselves."""
    lines = apps.get_model("characters", "LogLine").objects.filter(secret=False)
    awards = apps.get_model("characters", "Action").objects.filter(
        role="gm", entries__do__in=("award", "coin", "gain")
    )
    loot = apps.get_model("characters", "StashTransfer").objects.filter(kind="loot")
    moments = defaultdict(list)
    columns = "party", "at", "by_gm", "rolled", "character"
    for party, *moment in lines.exclude(party=None).values_list(*columns).iterator():
        moments[party].append(moment)
    for rows in awards.exclude(party=None), loot:
        for party, at in rows.values_list("party", "at"):
            moments[party].append([at, True, False, None])
    GameSession = apps.get_model("characters", "GameSession")
    for party, own in moments.items():
        last_end = None
        for run in runs(sorted(own, key=lambda moment: moment[0])):
            start, end = run[0][0], run[-1][0]
            rollers = {character for _, _, rolled, character in run if rolled}
            is_tidying = not rollers and last_end and start - last_end < AFTERMATH
            if len(rollers) > 1 or (any(by_gm for _, by_gm, *_ in run) and not is_tidying):
                since = start - LONG_PAUSE
                GameSession.objects.create(
                    party_id=party,
                    started_at=start,
                    recap_from=max(since, last_end + LONG_PAUSE) if last_end else since,
                    last_play_at=end,
                )
                last_end = end


def runs(moments: list[list[Any]]) -> list[list[list[Any]]]:
    found: list[list[list[Any]]] = []
    for moment in moments:
        if not found or moment[0] - found[-1][-1][0] >= LONG_PAUSE:
            found.append([])
        found[-1].append(moment)
    return found


class Migration(migrations.Migration):
    dependencies = [("characters", "0024_game_sessions")]

    operations = [migrations.RunPython(mark_off_past_play, migrations.RunPython.noop)]
