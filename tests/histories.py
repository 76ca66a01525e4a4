"""Hypothesis strategies for legal characters, with histories that the engine accepted.

Entries of every kind are proposed and the refused ones dropped. Proposals lean towards what the
character already has, since few entries picked blindly would get past tier 1 or sell anything.
"""

from dataclasses import replace

from hypothesis import strategies as st

from characters.engine import entries as history
from characters.engine.advancement import quote
from characters.engine.build import MEMENTO, Build
from characters.engine.choices import Choices, Persona
from characters.engine.record import Record
from characters.engine.state import State, counter
from characters.engine.trading import new_possession_id
from rules.book import SLOTS
from rules.switches import Switches
from tests.cast import BOOK

TEXTS = ("", "Old Tom", "<b>Þóra & 'co'</b>", "=1+1", "?")


def any_switches(rng):
    return Switches(
        other_heritages=rng.random() < 0.7,
        general_is_tag=rng.random() < 0.3,
        defenses_need_talents=rng.random() < 0.3,
        requirements_inclusive=rng.random() < 0.3,
        spells_need_spell_craft=rng.random() < 0.7,
        score_cap=rng.choice([100, 100, None, 72]),
        negative_defense=rng.random() < 0.7,
        starting_xp=rng.choice([0, 40, 300, 300]),
        extra_silver=rng.choice([0, 0, 500]),
    )


def any_choices(rng):
    heritage = rng.choice(list(BOOK.heritages.values()))
    free = [t.slug for t in BOOK.talents.values() if t.tier == 1 and heritage.slug in t.tags]
    return Choices(
        lineage=rng.choice(list(BOOK.lineages)),
        heritage=heritage.slug,
        talent=rng.choice(free),
        skills=tuple(rng.sample([s for s in BOOK.skills if s not in heritage.skills], 3)),
        style=rng.choice(list(BOOK.styles)),
        memento=rng.choice([*(memento.name for memento in heritage.mementos), *TEXTS]),
    )


def any_entry(rng, build, *, switching=True):
    """An entry of any kind, which the character may or may not be allowed."""
    proposers = [_talent] * 5 + [_training] * 2 + [_trade] * 2 + [_undo] * 2 + [_balance, _rare]
    entry = rng.choice(proposers)(rng, build)
    if isinstance(entry, history.Switch) and not switching:
        return _balance(rng, build)
    return replace(entry, note=rng.choice(TEXTS)) if rng.random() < 0.1 else entry


def any_build(rng, tries=60, *, switching=True):
    """A changed switch can make a character illegal; without `switching`, none is."""
    build = Build(BOOK, any_choices(rng), any_switches(rng))
    for _ in range(tries):
        judged = quote(build, any_entry(rng, build, switching=switching))
        if judged.allowed:
            build.add(judged.entry)
    return build


def any_record(rng, tries=60, *, switching=True):
    build = any_build(rng, tries, switching=switching)
    owned = Record(build).sheet.gear
    wearable = {p.item.kind if p.item.kind in SLOTS else p.id: p for p in owned if p.item.can_equip}
    state = State({counter("equipped", p.id): 1 for p in wearable.values() if rng.random() < 0.7})
    persona = Persona(name=rng.choice(TEXTS[1:]), player=rng.choice(TEXTS), story=rng.choice(TEXTS))
    return Record(build, state, persona)


def dice():
    """A seeded `random.Random`. A failing example is named by its seed."""
    return st.randoms(use_true_random=True)


def builds(tries=60, *, switching=True):
    return dice().map(lambda rng: any_build(rng, tries, switching=switching))


def records(tries=60, *, switching=True):
    return dice().map(lambda rng: any_record(rng, tries, switching=switching))


def _talent(rng, build):
    roomy = [t for t in (2, 3, 4) if build.pyramid[t - 2] > build.pyramid[t - 1] + 1]
    tier = max(roomy, default=1) if rng.random() < 0.7 else rng.randint(1, 4)
    talents = [talent for talent in BOOK.talents.values() if talent.tier == tier]
    demanding = [talent for talent in talents if talent.prerequisites or talent.choice]
    talent = rng.choice(demanding if demanding and rng.random() < 0.2 else talents)
    return history.Learn(talent=talent.slug, choice=_choice_for(rng, talent))


def _choice_for(rng, talent):
    if not talent.choice:
        return ""
    return rng.choice(["", "Hand Axe", "dagger"] if talent.choice.kind == "weapon" else TEXTS)


def _training(rng, build):
    anything = rng.choice([*BOOK.trainable, *["disguise"] * 5])
    trained = rng.choice(sorted({*build.trained_at_creation, *build.unlocked}))
    return rng.choice(
        [
            history.Unlock(skill=anything),
            history.Train(
                skill=rng.choice([trained, trained, anything]), points=rng.randint(1, 35)
            ),
            history.Raise(attribute=rng.choice(list(BOOK.attributes)), points=rng.randint(1, 4)),
            history.Fumble(skill=rng.choice([trained, anything])),
        ]
    )


def _trade(rng, build):
    item, owned = rng.choice(list(BOOK.items)), rng.choice([MEMENTO, *build.units])
    custom = history.CustomItem(
        name=rng.choice(TEXTS[1:]),
        kind=rng.choice(["weapon", "armor", "shield", "gear"]),
        like=rng.choice(["", item]),
        damage=rng.choice([None, 5]),
        styles=tuple(rng.sample(list(BOOK.styles), rng.randint(0, 2))),
        defense=rng.randint(0, 2),
    )
    return rng.choice(
        [
            history.Buy(item=item, quantity=rng.randint(1, 3)),
            history.Buy(item=item, paid=rng.randint(0, 4000)),
            history.Gain(item=item),
            history.Gain(item=new_possession_id(build, custom.name), custom=custom),
            history.Sell(item=owned, copper=rng.randint(0, 4000)),
            rng.choice([history.Use, history.Drop])(item=owned, units=rng.randint(1, 2)),
        ]
    )


def _undo(rng, build):
    places = range(len(build.entries) + 1)
    return history.Undo(entries=tuple({rng.choice(places) for _ in range(rng.choice([1, 1, 2]))}))


def _balance(rng, build):
    if rng.random() < 0.6:
        return history.Award(xp=rng.randint(-30, 120))
    return history.Coin(copper=rng.randint(-6000, 9000))


def _rare(rng, build):
    other, owned = any_choices(rng), rng.choice(list(build.talents.values())).talent
    one_step = rng.choice([{"lineage": other.lineage}, {"style": other.style}])
    return rng.choice(
        [
            history.Grant(talent=rng.choice(list(BOOK.talents))),
            history.Choose(talent=owned.slug, choice=_choice_for(rng, owned)),
            history.Adjust(target=rng.choice(list(BOOK.targets)), amount=rng.randint(-20, 20)),
            history.Rechoose(choices=other),
            history.Rechoose(choices=replace(build.choices, **one_step)),
            history.Switch(options=any_switches(rng)),
        ]
    )
