"""The table reads codes from stored reports, never their words."""

import pytest

from characters.engine.play.board import PlaySheet
from characters.engine.table import enemies, rounds
from characters.engine.table.scene import Enemy
from characters.forms.table_commands import ActForm
from characters.models import LogLine
from characters.operations.acting import Intent
from characters.operations.table import wait_for_rearguard
from characters.queries.play_log import recent_log
from tests.cast import reloaded
from tests.play.table import dice
from tests.table.running import rolls

pytestmark = pytest.mark.slow


def reword_the_log():
    for line in LogLine.objects.all():
        line.who = "Someone"
        line.report |= {"title": "Reworded", "upshot": "Reworded", "lines": ["Reworded"]}
        line.save()


def test_the_order_of_a_round_survives_rewording(greta, bjorn, maren):
    greta.call(rounds.start)
    greta.call(rounds.place, bjorn.pk, "rearguard")
    rolls(maren, "initiative", 1)
    wait_for_rearguard(maren, Intent(maren.owner))
    reword_the_log()
    assert (greta.place_of(bjorn), greta.place_of(maren)) == ("rearguard", "waiting")


def test_the_weapon_last_used_is_offered_in_the_style_that_it_was_used_in(bjorn):
    rolls(bjorn, "attack:hand-axe:throwing", 50)
    reword_the_log()
    weapon = PlaySheet(reloaded(bjorn)).weapon(logged.report for logged in recent_log(bjorn))
    assert weapon.key == "attack:hand-axe:throwing"


def test_a_renamed_enemy_stays_on_its_target(greta, bjorn, maren):
    greta.wolves(2)
    greta.call(rounds.start)
    first, second = (enemy.id for enemy in greta.table.scene.all(Enemy))
    greta.call(enemies.attack, first, enemies.AttackOptions(at=maren.pk), dice(90))
    greta.call(enemies.edit, first, {"name": "Greyback"})
    forms = [ActForm(greta.table, None, wolf) for wolf in (first, second)]
    for form in forms:
        form.open_on("")
    assert [form.aims for form in forms] == [(maren.pk,), (bjorn.pk,)]
