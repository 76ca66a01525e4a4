"""All that the fixtures hold can be played, and any fight can be played again or taken back."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from characters.engine.combat import commands, options, situations
from characters.engine.combat.playing import play
from characters.engine.entries import Adjust, Gain
from characters.engine.play.moves import IllegalMove
from rules.checking import effects_of
from rules.facts import FACTS
from rules.reference.links import plain
from rules.reference.wording import tell
from tests.cast import BOOK
from tests.combat.arena import Arena, brute, hero

ARMS = ("dagger", "short-sword", "great-sword", "pike", "short-bow", "round-shield", "hand-axe")
FIGHTING = [slug for slug, talent in BOOK.talents.items() if not talent.is_narrative]

pytestmark = pytest.mark.slow


def any_command(combat, random):
    """Something that a table might do next. It may yet be refused."""
    if combat.hits and random.random() < 0.3:
        hit = random.choice(list(combat.hits))
        if combat.hits[hit].target in combat.combatants:
            return random.choice(options.answers(combat, hit)).command
    if random.random() < 0.15:
        return commands.NextTurn()
    found = options.options(combat, random.choice(list(combat.combatants)))
    able = [option for option in found if not option.obstacle] or found
    option = random.choice([o for o in able if o.group in ("offer", "attack")] * 2 + able)
    if option.targets and option.most:
        return replace(option.command, at=(random.choice(option.targets),))
    return option.command


def test_the_engine_judges_every_plain_fact():
    judged = {*situations._FACTS, "marked", "chosen-attribute"}
    assert judged == {fact for fact in FACTS if ":" not in fact}


def test_every_action_trigger_and_modifier_in_the_book_can_be_played_and_told():
    ailments = {"condition": BOOK.conditions, "injury": BOOK.injuries, "disease": BOOK.diseases}
    gear = [slug for slug, item in BOOK.items.items() if item.effects or item.lasting]
    suffering = {f"{kind}:{slug}": 1 for kind, rules in ailments.items() for slug in rules}
    more_ip = Adjust(target="ip", amount=50)
    heroes = [
        hero(*set(BOOK.talents) - {"mountain-born"}, gear=ARMS, entries=[more_ip]),
        hero(gear=gear, entries=[Gain(item="mace")]),
        hero(state=suffering),
    ]
    played = set()
    for record in heroes:
        fight = Arena(a=record, b=hero(), x=brute(), y=brute(), started=False)
        combat = play(
            play(fight.combat, commands.Begin()).combat, commands.NextTurn(), lambda: 12
        ).combat
        combat = play(combat, commands.AdjustByHand(who="a", what="points")).combat
        combat = play(
            combat, commands.MakeAttack(who="x", at=("b",), waits=True), lambda: 25
        ).combat
        for power in combat["a"].profile.powers.values():
            listed = replace(power.activity, when=())
            at = {"enemy": ("x",), "marked": ("x",), "ally": ("b",)}.get(listed.at, ())
            key = next(k for k, each in combat["a"].profile.powers.items() if each is power)
            for thrown in 25, 98:
                use = commands.UsePower(who="a", with_=key, at=at, anyway=True)
                done = play(replace(combat, learns=False), use, lambda thrown=thrown: thrown)
                assert done.report.title, key
            played.add(power.feature.key)
        for key in combat["a"].profile.rollables:
            if key.startswith(("initiative", "attribute:", "skill:")):
                offered = options.attempt_of(combat, commands.Roll(who="a", with_=key)).offered
                using = tuple(each.key for each in offered)
                play(
                    combat, commands.Roll(who="a", with_=key, using=using, anyway=True), lambda: 25
                )
        for command in commands.MakeAttack(who="a", at=("x",)), commands.TakeHit(who="a", damage=9):
            is_hit = isinstance(command, commands.TakeHit)
            found = (
                options.guards(combat, command)
                if is_hit
                else options.attempt_of(combat, command).offered
            )
            for each in found:
                chosen = {"guards" if is_hit else "using": (each.key,)}
                play(combat, replace(command, anyway=True, **chosen), lambda: 25)
    kinds = (BOOK.talents, BOOK.items, BOOK.spells, BOOK.rituals, *ailments.values())
    rules = [rule for kind in kinds for rule in kind.values()]
    active = {r.slug for r in rules if any(e.do in ("action", "trigger") for e in effects_of(r))}
    assert active - played == set()
    assert all(plain(tell(BOOK, effect)) for rule in rules for effect in effects_of(rule))


@pytest.mark.parametrize("seed", range(6))
def test_a_random_fight_replays_from_its_stored_commands_and_is_undone_to_its_start(seed):
    random = Random(seed)
    party = {who: hero(*random.sample(FIGHTING, 30), gear=random.sample(ARMS, 3)) for who in "abc"}
    landing = random.choice(["at-once", "reaction", "nod"])
    start = Arena(
        **party, x=brute(hp=90), y=brute(reactions=2), landing=landing, started=False
    ).combat
    combat, log = start, []
    for step in range(100):
        with suppress(IllegalMove):
            command = any_command(combat, random) if step else commands.Begin()
            log.append(play(combat, command, lambda: random.randint(1, 100)))
            combat = log[-1].combat
    assert len(log) > 50
    states = {who: each.state for who, each in combat.combatants.items()}

    again = start
    for played in log:
        again = play(again, commands.from_json(commands.as_json(played.command))).combat
    assert {who: each.state for who, each in again.combatants.items()} == states

    for who, move in reversed([each for played in log for each in played.moves]):
        states[who] = states[who].after({name: -n for name, n in move.differences.items()})
    assert states == {who: each.state for who, each in start.combatants.items()}
