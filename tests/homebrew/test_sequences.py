"""Seeded runs of a GM's and the players' actions, with what must hold after each of them."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from characters.engine.entries import Award, Buy, Drop, Learn, Train, Undo, Unlock
from characters.files.eda.dossier import bundle_of
from characters.files.eda.homebrew import SharedPack, read_pack, write_pack
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.homebrew import edit_pack
from characters.operations.parties.founding import found_party
from characters.operations.parties.joining import withdraw
from characters.operations.quick_start import quick_start_in
from characters.queries.homebrew import sheet_changes
from characters.views.homebrew.frame import preview
from rules.book import Heritage, Item, Lineage, Prerequisite, Skill, Spell, Talent
from rules.checking import mistakes
from rules.effects import Add, Grant
from rules.homebrew import book_rules, copy_of, find_rule, homebrew_in, key_of, name_key
from rules.packs import pack_revision_of
from rules.switches import Switches
from tests import cast
from tests.cast import BOOK, reloaded
from tests.parties.table import bring, fresh, write

pytestmark = pytest.mark.slow

# Few entries and few names, so that they meet often.
KEYS = (
    *("talent:endurance-training", "talent:tribal-ferocity", "talent:focus"),
    *("skill:survival", "skill:stealth", "item:hand-axe", "item:dagger", "item:whetstone"),
    *("heritage:clansman", "heritage:warden", "lineage:a", f"spell:{next(iter(BOOK.spells))}"),
)
NAMES = ("Ash", "Birch")
XP = 60


def altered(dice, rule):
    match rule:
        case Talent():
            hp = Add(targets=("hp", "skill:survival"), amount=dice.randint(1, 9))
            needs = Prerequisite(score="skill:survival", at_least=dice.choice((0, 0, 0, 60)))
            effects, tier = (hp, Grant(ability="spells")), dice.choice((1, 1, 1, 2))
            return replace(rule, effects=effects, tier=tier, prerequisites=(needs,))
        case Skill():
            return replace(rule, attribute=dice.choice(list(BOOK.attributes)))
        case Item():
            return replace(rule, price=dice.choice((None, 1, 300)), damage=dice.randint(1, 9))
        case Heritage():
            borrows = tuple(slug for slug in rule.borrows if dice.random() < 0.7)
            skills = tuple(dice.sample(("survival", "stealth", "athletics", "riding"), 2))
            return replace(rule, silver=dice.randint(0, 300), borrows=borrows, skills=skills)
        case Lineage():
            return replace(rule, attributes={a: dice.randint(30, 80) for a in BOOK.attributes})
        case Spell():
            return replace(rule, ip=dice.randint(1, 9))


def some_edit(dice, party, other):
    edition = pack_revision_of(party.pk)
    key, own = dice.choice(KEYS), edition.pack.homebrew.rules
    book = edition.rulebook()
    copy = altered(dice, copy_of(find_rule(book, key), book))
    copy = replace(copy, slug=f"own-{dice.getrandbits(30)}")
    named = replace(copy, name=dice.choice(NAMES))
    shared = SharedPack("", Switches(), pack_revision_of(other.pk).pack)
    theirs = read_pack(write_pack(shared), BOOK).pack
    chosen = {key: dice.choice(("ours", "theirs", "both")) for key in theirs.by_key}
    edits = [
        lambda editor: editor.add(copy, key),
        lambda editor: editor.add(named, key),
        lambda editor: editor.add(named),
        lambda editor: editor.hide({key}, set()),
        lambda editor: editor.hide(set(), edition.pack.hidden),
        lambda editor: editor.import_pack(theirs, chosen),
    ]
    if own:
        mine = dice.choice(own)
        changed = replace(altered(dice, mine), name=dice.choice((mine.name, *NAMES)))
        edits += [
            lambda editor: editor.change(changed),
            lambda editor: editor.retire(key_of(mine), retired=not mine.retired),
        ]
    return dice.choice(edits)


def some_entry(dice, build):
    def slug(kind):
        keys = (*KEYS, *map(key_of, homebrew_in(build.book)))
        return dice.choice([key.partition(":")[2] for key in keys if key.startswith(kind)])

    return dice.choice(
        [
            *(Learn(talent=slug("talent")) for _ in range(3)),
            Unlock(skill=slug("skill")),
            Train(skill=slug("skill")),
            Buy(item=slug("item")),
            Drop(item=slug("item")),
            Undo(entries=(dice.randrange(7, len(build.entries) + 7),)),
        ]
    )


def wealth(record):
    """No change of rules may move these."""
    build = record.build
    return build.xp, build.copper, len(build.talents), sum(p.units for p in record.sheet.gear)


def change_the_pack(dice, gm, party, other, characters):
    edit = some_edit(dice, party, other)
    foreseen = preview(party.members.get(user=gm), pack_revision_of(party.pk), edit)
    before = {character: reloaded(character) for character in characters}
    if "refusal" in foreseen:
        with pytest.raises(Refusal, match=re.escape(foreseen["refusal"])):
            edit_pack(party, Intent(gm), edit)
        return "refused"
    with suppress(AlreadyDone):
        edit_pack(party, Intent(gm), edit)
    assert foreseen["pack"] == pack_revision_of(party.pk).pack
    told = {one.character: one.changes for one in foreseen["affected"] if one.changes}
    after = {character: reloaded(character) for character in characters}
    happened = {c: sheet_changes(before[c].sheet, after[c].sheet) for c in characters}
    assert told == {character: changes for character, changes in happened.items() if changes}
    finished = [character for character in characters if not character.is_draft]
    assert [wealth(before[c]) for c in finished] == [wealth(after[c]) for c in finished]
    return "felt" if told else "unfelt"


def move(dice, gm, parties, character):
    before = wealth(reloaded(character))
    if party := fresh(character).party:
        withdraw(party, character, Intent(gm))
    if destination := dice.choice((*parties, *parties, None)):
        bring(destination, fresh(character))
    assert wealth(reloaded(character)) == before
    return "moved"


def buy(dice, character):
    with suppress(Refusal):
        write(character, some_entry(dice, reloaded(character).build))
        return "bought"
    return "refused"


def check(character):
    record = reloaded(character)
    build = record.build
    assert record.sheet.faults == []
    names = [line.talent.name for line in record.sheet.talents]
    assert len(names) == len(set(names))
    spent = sum(e.paid for _, e in build.standing() if isinstance(e, Learn | Unlock | Train))
    assert build.xp == XP - spent
    assert [m for rule in homebrew_in(build.book) for m in mistakes(rule, build.book)] == []
    file = read_character(write_character(bundle_of(fresh(character))), BOOK)
    assert (file.problems, wealth(file.record)) == ((), wealth(record))
    assert file.record.sheet.vitals.max_hp.value == record.sheet.vitals.max_hp.value


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_doubled_or_made_from_nothing_and_previews_come_true(gm, seed):
    dice, parties = Random(seed), [found_party(Intent(gm), name, "GM") for name in NAMES]
    players = []
    for name, at in zip(("bjorn", "maren"), parties, strict=True):
        players.append(bring(at, cast.stored(cast.guest(), cast.case(name))))
        write(players[-1], Award(xp=XP))
    draft = quick_start_in(parties[0], Intent(gm), dice, heritage="clansman")
    done = Counter()
    for _ in range(60):
        roll, character = dice.random(), dice.choice(players)
        if roll < 0.45:
            done[change_the_pack(dice, gm, *dice.sample(parties, 2), [*players, draft])] += 1
        else:
            done[move(dice, gm, parties, character) if roll < 0.55 else buy(dice, character)] += 1
        check(character)
    for at in parties:
        names = list(map(name_key, book_rules(pack_revision_of(at.pk).rulebook())))
        assert len(names) == len(set(names))
        with suppress(Refusal):
            assert reloaded(quick_start_in(at, Intent(gm), dice)).sheet.faults == []
    assert min(done["felt"], done["bought"], done["moved"]) > 0
