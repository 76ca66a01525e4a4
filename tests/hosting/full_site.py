"""A site with a row in every table, and what it holds. An installation runs these itself."""

import json
from dataclasses import replace

from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.db import connection

from characters.engine.state import HP_LOST
from characters.marrow.engine.pools import Attempt
from characters.marrow.operations import playing
from characters.models import Party
from characters.operations.acting import CHANGES_TO_A_CHECKPOINT, Intent
from characters.operations.history import record_entries
from characters.operations.homebrew import save_creature
from characters.operations.parties.binning import bin_party
from characters.operations.parties.founding import found_party
from characters.operations.parties.sample import sample_party
from characters.queries.encounters import find_groups, groups_of
from characters.queries.game_sessions import game_sessions_of, text_of
from characters.queries.recaps import recap_of
from characters.queries.stash import stash_of
from characters.queries.successions import bequests_told
from characters.queries.table import scene_of
from eda_site.limits import CHARACTERS, spend
from eda_site.links import new_host_link
from eda_site.models import Receipt
from rules.packs import pack_revision_of
from tests import cast
from tests.marrow.cast import reloaded, wren
from tests.parties.table import bring, newcomer
from tests.web.world import make_world

SAMPLE = "The Lantern Company"


def fill(gm=None):
    gm, owner = gm or cast.guest(), cast.guest()
    sample = sample_party(Intent(gm))
    wolf = replace(cast.BOOK.creatures["gray-wolf"], name="Fen wolf", hp=31)
    save_creature(sample, Intent(gm), wolf)

    party = found_party(Intent(gm), "The Ash Company", "Greta")
    bjorn = bring(party, cast.stored(owner, cast.case("bjorn")))
    make_world(party, gm, owner, cast.guest(), bjorn)
    for change in range(CHANGES_TO_A_CHECKPOINT + 1):
        record_entries(bjorn, Intent(owner), [], {HP_LOST: (-1) ** change})

    newcomer(binned := found_party(Intent(gm), "In the bin", "Greta"))
    bin_party(binned, Intent(gm))
    caster = wren(owner, "wren-higher")
    pool = reloaded(caster).pool("casting", "towards")
    playing.roll(caster, Intent(owner), pool, Attempt(), [7], typed=True)
    new_host_link()
    spend(CHARACTERS, "a client")
    Receipt.objects.create(digest="0" * 64, user=owner, location="/")
    # Django makes these tables, and the site has no use for them.
    Group.objects.create(name="Unused").permissions.add(Permission.objects.first())


def report():
    print(json.dumps({"tables": tables(), "campaign": campaign()}, default=str))


def tables():
    """Every row of every table that the database has. A table with no model is an error."""
    models = {m._meta.db_table: m for m in apps.get_models(include_auto_created=True)}
    return {
        table: sorted(
            json.dumps(row, default=exactly, sort_keys=True)
            for row in models[table]._base_manager.values()
        )
        for table in connection.introspection.table_names()
        if table != "django_migrations"
    }


def exactly(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)


def campaign():
    """The sample party, as its pages read it."""
    party = Party.objects.get(name=SAMPLE)
    stash, scene = stash_of(party), scene_of(party.pk)
    return {
        "sessions": [
            [session.title, text_of(session), recap_of(party, session, with_secrets=True)]
            for session in game_sessions_of(party)
        ],
        "stash": [stash.copper, *(stack.told(stash.book) for stack in stash.stacks)],
        "encounters": {
            encounter.name: [
                [found.creature.name, found.group.count]
                for found in find_groups(party, groups_of(encounter))
            ]
            for encounter in party.encounters.all()
        },
        "creatures": [[c.name, c.hp] for c in pack_revision_of(party.pk).pack.homebrew.creatures],
        "successions": [
            [each.character.eda.epitaph, each.heir, each.xp, bequests_told(each)]
            for each in party.successions.all()
        ],
        "fight": [scene.fight.name, *(piece.name for piece in scene.pieces)],
    }
