"""A fight that the first release stored in mid-round carries on.

In `mid_round.sqlite3.gz` it is the enemies' turn of round 1. Bjorn is in the Vanguard, at 55 HP
after 61 changes, and has hit for 7. Maren waits for Momentum, and has two fumbles, one of them
undone. Ysolde is in the Rearguard. Wolf 2 has hit Bjorn for 9, and neither hit has been dealt.
"""

import json
from pathlib import Path

from characters.engine.table import enemies, rounds
from characters.engine.table.scene import EnemyTemplate
from characters.forms.table_commands import ActForm, DefendForm
from characters.models import Party, StateCheckpoint
from characters.queries.table import roll_counts_by_character
from rules.packs import as_json, pack_revision_of
from tests.hosting.hosts import python, succeed
from tests.play.table import dice
from tests.table.running import Gm

BACKUP = Path(__file__).with_name("mid_round.sqlite3.gz")


def carry_on():
    party = Party.objects.get()
    greta, bjorn = Gm(party, party.members.get(is_gm=True).user), party.characters.get(name="Bjorn")
    table = greta.table
    names = {pk: record.persona.name for pk, record in table.records.items()}
    marks = ("rolls_count", "typed_count", "undone_count", "fumbles_count")
    attack = ActForm(table, None, 2)
    attack.open_on("")
    seen = {
        "places": {names[pk]: place for pk, place in rounds.places(table).items()},
        "hits": [(hit.who, hit.report.damage) for hit in table.course.unsettled],
        "last target": names[attack.aims[0]],
        "aimed at": [target and target.name for _, target in attack.tracker.waiting],
        "defending": DefendForm(table, None, line_id=table.course.unsettled[1].id).title,
        "templates": [template.name for template in table.scene.all(EnemyTemplate)],
        "bestiary": as_json(pack_revision_of(party.pk).pack.homebrew)["creatures"],
        "counts": {row["name"]: [row[m] for m in marks] for row in roll_counts_by_character(party)},
        "hp": table.records[bjorn.pk].sheet.vitals.hp,
        "checkpoints": StateCheckpoint.objects.count(),
    }
    greta.undo(party.log.filter(character=None, kind="fight").last())
    seen["moments"] = [greta.table.scene.fight.moment]
    greta.call(enemies.deal_hit, table.course.unsettled[0].id, 1, dice())
    for _ in range(3):
        greta.advance()
        seen["moments"].append(greta.table.scene.fight.moment)
    greta.undo(bjorn.log.first())
    seen["wolf"] = greta.table.scene.get(1).hp
    seen["hp without the first wound"] = greta.table.records[bjorn.pk].sheet.vitals.hp
    print(json.dumps(seen))


def test_the_fight_carries_on_and_what_came_before_can_be_undone(host):
    succeed(host.run("restore", BACKUP))
    assert json.loads(python(host, f"from {__name__} import carry_on; carry_on()")) == {
        "places": {"Bjorn": "vanguard", "Maren": "waiting", "Ysolde": "rearguard"},
        "hits": [["Bjorn", 7], ["Wolf 2", 9]],
        "last target": "Bjorn",
        "aimed at": [None, "Bjorn"],
        "defending": "Bjorn is hit for 9",
        "templates": [],
        "bestiary": [
            {"slug": "wolf-kept-3", "name": "Wolf", "hp": 12, "defense": 1, "attributes": {}}
            | {"attacks": [{"name": "Attack", "score": 55, "damage": 6}]}
        ],
        "counts": {"Bjorn": [2, 2, 0, 0], "Maren": [3, 3, 1, 1], "Ysolde": [1, 1, 0, 0]},
        "hp": 55,
        "checkpoints": 1,
        "moments": ["1:vanguard", "1:enemies", "1:rearguard", "2:initiative"],
        "wolf": 6,
        "hp without the first wound": 65,
    }
