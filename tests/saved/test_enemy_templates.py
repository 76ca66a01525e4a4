"""The enemy templates of the first release become creatures of their party's homebrew."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.urls import reverse

from characters.engine.table import enemies
from characters.engine.table.scene import Enemy, EnemyTemplate, StatBlock
from characters.files.eda.homebrew import SharedPack, read_pack, write_pack
from characters.migrations import __file__ as migrations
from characters.operations.acting import Refusal
from rules.packs import pack_revision_of
from rules.switches import Switches
from tests.cast import BOOK, client_of
from tests.table.running import WOLF, Gm
from tests.web.forms import open_page, send

(MIGRATION,) = Path(migrations).parent.glob("*_templates_to_bestiary.py")


@pytest.fixture
def greta(party, gm):
    return Gm(party, gm)


def migrate():
    import_module(f"characters.migrations.{MIGRATION.stem}").move_templates(apps, None)


@pytest.mark.parametrize("name", ["Bandit", "Волк", "_", "Wolf 2"])
def test_a_template_of_any_name_comes_whole_and_travels_in_a_pack(greta, party, name):
    witch = BOOK.creatures["bog-witch"]
    greta.call(enemies.add, replace(StatBlock.of(witch), name=name), 0, secret=False, keep=True)
    migrate()
    assert greta.table.scene.all(EnemyTemplate) == []
    pack = pack_revision_of(party.pk).pack
    (kept,) = read_pack(write_pack(SharedPack("", Switches(), pack)), BOOK).pack.homebrew.creatures
    assert StatBlock.of(kept) == replace(StatBlock.of(witch), name=name)


def test_enemies_that_came_with_a_template_are_undone_and_the_entry_stays(greta, party):
    line = greta.wolves(2, keep=True)
    migrate()
    greta.undo(line)
    assert greta.table.scene.all(Enemy) == []
    assert [each.name for each in pack_revision_of(party.pk).pack.homebrew.creatures] == ["Wolf"]


def test_a_line_about_a_template_alone_says_where_it_went(greta):
    line = greta.call(enemies.add, WOLF, 0, secret=False, keep=True)
    migrate()
    with pytest.raises(Refusal, match="bestiary"):
        greta.undo(line)


@pytest.mark.slow
def test_a_templates_addresses_still_put_it_on_the_table(greta, party, gm):
    greta.call(enemies.add, WOLF, 0, secret=False, keep=True)
    migrate()
    client = client_of(gm)
    send(client, reverse("table_tap", args=[party.pk, 1]), {"tap": "field", "once": "1"})
    open_page(client, reverse("table_kept", args=[party.pk, 1])).press("Add")
    assert [(piece.name, piece.max_hp) for piece in greta.table.scene.pieces] == [
        ("Wolf", 12),
        ("Wolf 2", 12),
    ]
