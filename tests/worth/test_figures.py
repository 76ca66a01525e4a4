"""The figures of a fight, held against sums from the rules and against every roll of the dice."""

from collections import Counter
from dataclasses import replace

import pytest

from characters.engine.combat.commands import MakeAttack, UsePower
from characters.engine.combat.playing import play
from characters.engine.dice import ROLLS
from characters.engine.entries import Buy, Learn, Raise, Train
from characters.engine.record import Record
from characters.engine.state import State
from characters.engine.worth.duels import CHARACTER, ENEMY, Duel, Effort
from characters.engine.worth.purchases import as_text, from_text, rested_with
from characters.engine.worth.scope import DAMAGE, LASTING, bears_on, why_unweighed
from characters.engine.worth.tactics import MOST_FOR_LASTING
from characters.engine.worth.weighing import figure_of, known_enemies, outlook_of
from rules.actions import ActionEffect, Damage
from rules.effects import Add
from tests.cast import BOOK, case
from tests.combat.arena import brute, hero
from tests.engine.making import changed, granted, made

LEG_WOUND = 31


def figure(record, aim, enemy=None, *purchases):
    return figure_of(rested_with(record, purchases), aim, enemy or brute(), Effort())


def test_an_axe_by_hand():
    # At 70 there are 70 hits, whose DoS add up to 217. Six are pairs, which take 7 for 1 to 6.
    first = (70 * 6 + 217 - 21 + 6 * 7) / 100
    # At 35 there are 35, whose DoS add up to 48, and three pairs.
    second = (35 * 6 + 48 - 6 + 3 * 7) / 100
    # Defense takes 2 from the first hit of all. After it, Bleeding takes that Defense away.
    ever_hit = 1 - (0.3 * 0.65) ** 3
    assert figure(hero(), DAMAGE).value == pytest.approx(first + second - 2 * ever_hit / 3)


def test_lasting_without_reactions_by_hand():
    defenseless = hero(switches={"defenses_need_talents": True})
    # The club hits 60 times with 156 DoS and five pairs, and then 30 times with 33 and two.
    a_round = (60 * 6 + 156 - 15 + 5 * 6) / 100 + (30 * 6 + 33 - 3 + 2 * 6) / 100

    def taken(rounds):
        """Every hit but the first finds him Bleeding, for 2 more."""
        return rounds * (a_round + 2 * 0.9) - 2 * (1 - (0.4 * 0.7) ** rounds)

    assert taken(7) < 65 < taken(8)
    expected = 7 + (65 - taken(7)) / (taken(8) - taken(7))
    assert figure(defenseless, LASTING).value == pytest.approx(expected)


def test_reactions_run_out():
    endless = changed("talents", "duelist", effects=(Add(targets=("reactions",), amount=100),))
    values = [
        figure(record, LASTING).value
        for record in (hero(), hero("duelist"), hero("duelist", book=endless))
    ]
    assert values[0] + 0.5 < values[1] < values[2] - 5


def every_roll(combat, command, victim, dice):
    """The mean damage and the chance of Bleeding, from every face of so many dice."""
    totals = Counter()

    def throw(shown):
        faces = iter(shown)
        played = play(combat, command, lambda: next(faces, LEG_WOUND))
        if len(shown) < min(dice, len(checks_of(played))):
            for face in ROLLS:
                throw((*shown, face))
            return
        after, chance = played.settled[victim], 100 ** -len(shown)
        totals["damage"] += chance * (combat[victim].hp - after.hp)
        totals["bleeding"] += chance * ("bleeding" in after.profile.conditions)

    throw(())
    return totals


def checks_of(played):
    return [t for _, move in played.moves for t in move.report.throws if t.target is not None]


def agrees(record, enemy, command, victim, dice=1):
    effort = Effort()
    duel = Duel(rested_with(record), enemy, victim, effort)
    expected = duel.expect(duel.start, command)
    truth = every_roll(duel.opening, command, victim, dice)
    bleeding = sum(p for after, p in expected.positions.items() if after.has("condition:bleeding"))
    assert (expected.damage, bleeding) == pytest.approx((truth["damage"], truth["bleeding"]))
    assert truth["damage"] > 0
    return effort.commands


@pytest.mark.parametrize("defense", [2, 9])
@pytest.mark.parametrize(
    ("talent", "gear", "options"),
    [
        ("mountain-born", "hand-axe", {}),
        ("tribal-ferocity", "hand-axe", {}),
        ("overdrive", "hand-axe", {"using": ("overdrive",)}),
        ("breaker", "great-sword", {"with_": "breaker"}),
        ("scythe-sweep", "pike", {"with_": "scythe-sweep"}),
        ("spell-craft", "dagger", {"with_": "vomit-fire"}),
    ],
)
def test_an_attack_agrees_with_every_roll(talent, gear, options, defense):
    record = hero(*{talent} - {"mountain-born"}, gear=[gear])
    enemy = brute(defense=defense // 2 if talent == "scythe-sweep" else defense)
    command = UsePower(who=CHARACTER, at=(ENEMY,), **options)
    assert agrees(record, enemy, command, ENEMY) <= 15


@pytest.mark.slow
@pytest.mark.parametrize("reaction", ["parry", "block"])
def test_a_reaction_agrees_with_every_pair_of_rolls(reaction):
    club = replace(brute().attacks[0], score=34, damage=12)
    command = MakeAttack(who=ENEMY, at=(CHARACTER,), reaction=reaction)
    record = hero(gear=["hand-axe", "buckler"])
    assert agrees(record, brute(attacks=(club,)), command, CHARACTER, dice=2) < 60


@pytest.mark.parametrize(
    ("talent", "aim", "tactic"),
    [
        ("berserk", DAMAGE, "Berserk, then Hand Axe"),
        ("empower", DAMAGE, "Hand Axe with Empower"),
        ("defensive-stance", LASTING, "Defensive Stance, then Dodge"),
    ],
)
def test_a_talent_that_pays_is_used(talent, aim, tactic):
    enemy = brute(defense=5)
    better = figure(hero(talent), aim, enemy)
    assert (str(better.tactic), better.value > figure(hero(), aim, enemy).value) == (tactic, True)


def test_a_spell_is_cast_only_while_ip_lasts():
    def with_ip(ip):
        zap = ActionEffect(ap=1, ip=ip, at="enemy", then=(Damage(amount=50, direct=True),))
        book = changed("talents", "focus", effects=(zap,))
        return figure(Record(made(*granted("focus"), book=book)), DAMAGE, brute(defense=99)).value

    # He has 20 IP, and his fists do nothing.
    assert [with_ip(ip) * 3 for ip in (1, 5, 9, 21)] == pytest.approx([300, 200, 100, 0])


def test_wounds_and_spent_uses_change_nothing():
    worn = hero(state={"hp-lost": 60, "condition:prone": 1, "reactions-spent": 6})
    assert figure(worn, LASTING) == figure(hero(), LASTING)


def test_bought_armor_is_weighed_as_worn():
    clad = figure(hero(gear=["leather"]), LASTING, None, Buy(item="ring-mail"))
    assert clad.value == pytest.approx(figure(hero(gear=["ring-mail"]), LASTING).value)


@pytest.mark.slow
def test_every_creature_and_every_weighed_talent_has_figures():
    for enemy in known_enemies(BOOK).values():
        effort = Effort()
        assert 0 < figure_of(rested_with(hero()), LASTING, enemy, effort).value < 99, enemy.slug
        assert effort.commands < MOST_FOR_LASTING, enemy.slug
    for aim in DAMAGE, LASTING:
        plain = figure(hero(), aim).value
        for talent in (each for each in BOOK.talents.values() if bears_on(each, aim)):
            assert figure(hero(talent.slug), aim).value > plain - 1e-6, talent.slug


def test_no_talent_for_a_fight_passes_in_silence():
    for talent in BOOK.talents.values():
        if {"attack", "defense", "healing"} & {*talent.purposes} and talent.slug != "seasoned-toil":
            is_weighed = bears_on(talent, DAMAGE) or bears_on(talent, LASTING)
            assert is_weighed or why_unweighed(talent), talent.slug


@pytest.mark.parametrize(
    "purchase",
    [Learn(talent="beauty"), Train(skill="athletics"), Raise(attribute="cha"), Buy(item="bedroll")],
)
def test_nothing_is_said_of_what_does_nothing_in_a_fight(purchase):
    assert not any(outlook_of(Record(made(), State()), (purchase,)))


def test_purchases_survive_an_address():
    purchases = (Learn(talent="weapon-spec", choice="A: b, 100%"), Train(skill="bluff", points=3))
    assert from_text(as_text(purchases)) == purchases


def test_the_weapon_that_stands_in_for_spells_is_named():
    trained = figure(
        case("ysolde"), DAMAGE, BOOK.creatures["bandit"], Train(skill="finesse", points=10)
    )
    assert str(trained.tactic) == "Blight and Vomit Fire, or else Dagger"
