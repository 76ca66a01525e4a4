"""Each creature of the bestiary proves to be what its entry says, against the sample party."""

from dataclasses import replace

import pytest

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.encounters.starting import ENEMIES_REACT
from characters.engine.simulation.runs import simulate
from characters.files.eda.ready_made import ready_mades
from characters.operations.parties.sample import HERITAGES
from rules.book import FAMILIES, ORDINARY_ENEMY, RANKS
from tests.cast import BOOK

RUNS = 20


def could_be_fair(creature, count):
    """So few runs tell a fair fight only from one that is plainly easy or plainly deadly."""
    party = [Combatant.of_character(ready_mades(BOOK)[slug], slug) for slug in HERITAGES]
    enemies = [Combatant.of_creature(BOOK, creature, str(n)) for n in range(count)]
    odds = simulate(replace(Combat.of(BOOK, party + enemies), enemies_react=ENEMIES_REACT), RUNS)
    return odds.wins.percent >= 60 and 10 <= odds.someone_drops.percent <= 85


@pytest.mark.slow
@pytest.mark.parametrize("slug", BOOK.creatures)
def test_the_stated_count_makes_a_fair_fight(slug):
    assert could_be_fair(BOOK.creatures[slug], BOOK.creatures[slug].fair_count)


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.6, 1.4])
def test_a_count_that_is_well_off_would_be_noticed(share):
    bandit = BOOK.creatures[ORDINARY_ENEMY]
    assert not could_be_fair(bandit, round(share * bandit.fair_count))


def test_it_has_every_rank_and_every_family():
    assert {creature.rank for creature in BOOK.creatures.values()} == set(RANKS)
    assert {creature.family for creature in BOOK.creatures.values()} == set(FAMILIES)


def test_the_books_two_creatures_have_the_books_figures():
    wolf, golem = BOOK.creatures["gray-wolf"], BOOK.creatures["mud-golem"]
    assert (wolf.hp, wolf.defense, wolf.attacks[0].damage) == (12, 1, 6)
    assert (golem.hp, golem.defense, golem.attributes["str"]) == (30, 2, 60)
