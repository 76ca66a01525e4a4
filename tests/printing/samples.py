"""Characters to print, from the barest to one far beyond real use."""

from dataclasses import replace
from datetime import UTC, datetime

from characters.engine.advancement import replay
from characters.engine.choices import NAME_LENGTH, STORY_LENGTH, Persona
from characters.engine.entries import Adjust, Award, CustomItem, Gain, Grant, Learn
from characters.engine.record import Record
from characters.engine.state import HP_LOST, IP_LOST, REACTIONS_SPENT, TEMPORARY_HP, State, counter
from characters.files.eda.dossier import CharacterBundle
from characters.files.portraits import as_portrait
from rules.book import Talent
from tests import cast
from tests.files.samples import picture

HOMEBREW = Talent(
    pack="table", slug="ice-walker", name="Ice Walker", tier=1, cost="Passive", tags=("general",)
)


def changed(record, *entries, book=cast.BOOK, state=None, **persona):
    """With these entries, allowed or not."""
    old = record.build
    build, _ = replay(book, old.origin, old.options, [*old.entries, *entries])
    return Record(build, record.state.after(state or {}), replace(record.persona, **persona))


def bare():
    old = cast.case("bjorn").build
    build, _ = replay(cast.BOOK, replace(old.origin, memento=""), old.options, [])
    return CharacterBundle(Record(build, State(), Persona(name="Ash")))


def ordinary():
    return CharacterBundle(cast.case("bjorn-100-xp"))


def caster():
    entries = Grant(talent="rituals"), Gain(item="marrow-bone-flute")
    return CharacterBundle(changed(cast.case("ysolde"), *entries), portrait=as_portrait(picture()))


def battered():
    """Bjorn after a bad night, at a table with rules of its own."""
    talent = replace(HOMEBREW, text="You never slip on ice.")
    book = replace(cast.BOOK, talents={**cast.BOOK.talents, talent.slug: talent})
    injury = next(slug for slug, rule in book.injuries.items() if rule.severity == "severe")
    state = {
        HP_LOST: 41,
        IP_LOST: 20,
        TEMPORARY_HP: 5,
        REACTIONS_SPENT: 2,
        counter("condition", "bleeding"): 1,
        counter("condition", "exhaustion"): 2,
        counter("injury", injury): 1,
        counter("disease", "gut-rot"): 1,
        counter("used", "slayers-fury"): 1,
    }
    entries = (
        Award(xp=5, note="The wolves at the ford", by="GM", at=datetime(2026, 3, 1, tzinfo=UTC)),
        Learn(talent=talent.slug),
        Adjust(target="speed", amount=1, note="Elk-hide boots"),
    )
    record = cast.case("bjorn-100-xp", options={"score_cap": 90})
    return CharacterBundle(changed(record, *entries, book=book, state=state, player="Sam"))


def werewolf():
    """Bjorn has shifted shape, is berserk and is bleeding."""
    talents = ("shape-shift", "berserk")
    state = {counter("lasting", slug): 1 for slug in talents} | {
        counter("condition", "bleeding"): 1
    }
    grants = (Grant(talent=slug) for slug in talents)
    return CharacterBundle(changed(cast.case("bjorn-100-xp"), *grants, state=state))


def with_own_skills(count, name="Poling", **persona):
    """Ysolde plays at a table that has this many skills of its own."""
    dossier, riding = caster(), cast.BOOK.skills["riding"]
    own = [replace(riding, pack="table", slug=f"own-{n}", name=f"{name} {n}") for n in range(count)]
    book = replace(cast.BOOK, skills={**cast.BOOK.skills, **{skill.slug: skill for skill in own}})
    return replace(dossier, record=changed(dossier.record, book=book, **persona))


def veteran(granted=12):
    """A year of play: a rack of weapons, a score of talents and a portrait."""
    weapons = ("long-sword", "dagger", "short-bow", "mace")
    talents = [slug for slug, t in cast.BOOK.talents.items() if "general" in t.tags][:granted]
    entries = (*(Grant(talent=slug) for slug in talents), *(Gain(item=slug) for slug in weapons))
    state = {counter("equipped", slug): 1 for slug in weapons}
    record = changed(cast.case("bjorn-100-xp"), *entries, state=state)
    return CharacterBundle(record, portrait=as_portrait(picture()))


def huge():
    """Every talent, item and ailment of the book, and every text at its limit."""
    book = cast.BOOK
    items = [slug for slug, item in book.items.items() if not item.innate]
    wordy = CustomItem(name="W" * NAME_LENGTH, kind="weapon", damage=1000, styles=("finesse",))
    entries = (
        Award(xp=100_000),
        *(Learn(talent=slug) for slug in book.talents),
        *(Gain(item=slug, quantity=1 + 99_999 * (slug == "bedroll")) for slug in items),
        Gain(item="wordy", custom=replace(wordy, text="Runes crawl along it. " * 90)),
    )
    state = {
        **{counter("equipped", slug): 1 for slug in (*items, "wordy")},
        **{counter("condition", slug): 1 for slug in book.conditions},
        **{counter("injury", slug): 1 for slug in book.injuries},
        **{counter("disease", slug): 1 for slug in book.diseases},
    }
    story = " ".join(f"Winter {n} passed." for n in range(1000))[: STORY_LENGTH - 20] + " The end."
    name = ("Ærwyn Θεοδώρα Святослава " * 5)[:NAME_LENGTH]
    record = changed(
        cast.case("bjorn"), *entries, state=state, name=name, player="M" * NAME_LENGTH, story=story
    )
    return CharacterBundle(record, portrait=as_portrait(picture()))
