"""The campaign that the second release stored reads as it did, carries on, and can be undone."""

import json
from pathlib import Path

from characters.engine.combat.commands import TakeHit
from characters.engine.table.scene import Enemy
from characters.games import UPDATERS
from characters.models import Party, Update
from characters.operations.acting import Intent
from characters.operations.parties.stash import undo_transfer
from characters.operations.succession import undo_succession
from characters.operations.table import run_command
from characters.operations.updating import undo_update
from characters.queries.keepsakes import journal_of
from characters.queries.stash import stash_of
from tests.cast import reloaded
from tests.hosting.full_site import SAMPLE, campaign
from tests.hosting.hosts import python, succeed
from tests.saved.filling import PARTY
from tests.table.running import Gm

BACKUP = Path(__file__).parent / "2" / "site.sqlite3.gz"


def carry_on():
    party, sample = Party.objects.get(name=PARTY), Party.objects.get(name=SAMPLE)
    bjorn, sedge = (party.characters.get(name=name) for name in ("Bjorn", "Sedge"))
    gm = sedge.owner
    greta, seen = Gm(party, gm), campaign()

    def wolves():
        return [(wolf.hp, wolf.secret) for wolf in greta.table.scene.all(Enemy)]

    def of_sedge():
        record = reloaded(sedge)
        return [record.sheet.xp, record.build.units["torch-x3"], len(journal_of(sedge))]

    seen |= {"wolves": [wolves()], "sedge": [of_sedge()], "copper": stash_of(party).copper}
    swing = bjorn.log.filter(command__do="attack").get()
    (bite,) = greta.table.course.unsettled
    run_command(bjorn, Intent(bjorn.owner), TakeHit(who=bjorn.pk, hit=bite.id))
    seen["bjorn"] = reloaded(bjorn).sheet.vitals.hp
    greta.undo(swing)
    undo_update(UPDATERS["eda"], Update.objects.get(character=sedge), Intent(gm))
    undo_transfer(party, Intent(gm), party.stash_transfers.latest("pk").key)
    seen["wolves"].append(wolves())
    seen["sedge"].append(of_sedge())
    succession = sample.successions.get()
    seen["heir"] = [reloaded(succession.heir).sheet.copper]
    undo_succession(succession.character, Intent(gm))
    seen["heir"].append(reloaded(succession.heir).sheet.copper)
    print(json.dumps(seen, default=str))


def test_the_campaign_carries_on_and_what_came_before_can_be_undone(host):
    succeed(host.run("restore", BACKUP))
    seen = json.loads(python(host, f"from {__name__} import carry_on; carry_on()"))
    assert [title for title, _, _ in seen["sessions"]][1] == "The barrow at Crow Ford"
    assert seen["encounters"]["A toll on the old road"] == [["Bandit", 6], ["Poacher", 1]]
    assert seen["successions"][0][0] == "First into the barrow, and still there."
    assert seen["copper"] == 30_000
    assert seen["bjorn"] == 55
    assert seen["wolves"] == [
        [[4, False], [12, False], [12, True]],
        [[12, False], [12, False], [12, True]],
    ]
    assert seen["sedge"] == [[24, 1, 2], [20, 2, 1]]
    assert seen["heir"] == [3100, 2800]
