"""This module says what each creation choice would mean, for a player who has no book."""

from dataclasses import dataclass, replace

from characters.engine import scores
from characters.engine.build import MEMENTO, Build, opening
from characters.engine.changes import broken
from characters.engine.choices import Choices, find_memento
from characters.engine.creation import free_talents
from characters.engine.entries import Start, copper_change
from characters.engine.money import format_coin
from characters.engine.possessions import definition, unmet_requirement
from characters.engine.record import Record
from characters.engine.sheet import partial_sheet
from characters.engine.talents import why_idle
from rules.book import SHIELDS, Attribute, Heritage, Item, Lineage, Memento, Skill, Talent


@dataclass(frozen=True)
class Bar:
    """A bar is one of a lineage's attributes, as its chart draws it."""

    label: str
    score: int
    # No lineage has more.
    is_best: bool
    abbreviation: str = ""


@dataclass(frozen=True)
class LineageOption:
    """This is a lineage to choose, with its attributes and what choosing it would break."""

    lineage: Lineage
    bars: tuple[Bar, ...]
    breaks: tuple[str, ...]


@dataclass(frozen=True)
class HeritageOption:
    """This is a heritage to choose, with what it gives and what choosing it would break."""

    heritage: Heritage
    skills: tuple[str, ...]
    copper: int
    talents: tuple[Talent, ...]
    top_tier: int
    breaks: tuple[str, ...]


@dataclass(frozen=True)
class TalentOption:
    """This is a free talent to choose, with any reason that it would do nothing."""

    talent: Talent
    idle: str


@dataclass(frozen=True)
class MementoOption:
    """This is a memento to choose, with the book item that it counts as."""

    memento: Memento
    counts_as: Item | None
    is_chosen: bool


@dataclass(frozen=True)
class SkillOption:
    """This is a skill or style to choose, with its score untrained and trained."""

    skill: Skill
    untrained: int
    trained: int
    is_chosen: bool
    # The heritage that trains it, if theirs does.
    given_by: str


@dataclass(frozen=True)
class WeaponOption:
    """This is a weapon of a combat style, with what keeps a new character from using it."""

    item: Item
    # What keeps it out of reach at the start, if anything.
    obstacles: tuple[str, ...]
    is_owned: bool = False


@dataclass(frozen=True)
class StyleOption:
    """This is a combat style to choose, with its weapons and talents."""

    scores: SkillOption
    weapons: tuple[WeaponOption, ...]
    talents: tuple[Talent, ...]

    @property
    def in_reach(self) -> list[WeaponOption]:
        return [weapon for weapon in self.weapons if not weapon.obstacles]

    @property
    def has_weapon(self) -> bool:
        return bool(self.in_reach)


def lineage_options(draft: Record) -> list[LineageOption]:
    book, choices = draft.build.book, draft.build.choices
    offered = [lineage for lineage in book.lineages.values() if not lineage.retired]
    best = {
        slug: max((li.attributes[slug] for li in offered), default=0) for slug in book.attributes
    }
    return [
        LineageOption(
            lineage,
            tuple(
                _bar(attribute, lineage.attributes[slug], best[slug])
                for slug, attribute in book.attributes.items()
            ),
            _breaks(draft, replace(choices, lineage=lineage.slug)) if draft.sheet.gear else (),
        )
        for lineage in offered
    ]


def heritage_options(draft: Record) -> list[HeritageOption]:
    build, book = draft.build, draft.build.book
    return [
        HeritageOption(
            heritage,
            skills=tuple(book.skills[slug].name for slug in heritage.skills),
            copper=opening(book, Choices(heritage=heritage.slug), build.options).copper,
            talents=tuple(t for t in free_talents(book, heritage.slug) if not t.retired),
            top_tier=max((t.tier for t in book.lists[slug]), default=0),
            breaks=tuple(_heritage_breaks(build, heritage)),
        )
        for slug, heritage in book.heritages.items()
        if not heritage.retired
    ]


def talent_options(build: Build) -> list[TalentOption]:
    talents = free_talents(build.book, build.choices.heritage)
    return [TalentOption(t, why_idle(build, t)) for t in talents if not t.retired]


def memento_options(build: Build) -> list[MementoOption]:
    return [
        MementoOption(memento, build.book.items.get(memento.item or ""), memento == build.memento)
        for memento in (build.heritage.mementos if build.heritage else ())
    ]


def skill_options(build: Build) -> list[SkillOption]:
    picks = build.choices.skills
    offered = (s for s in build.book.skills.values() if not s.retired or s.slug in picks)
    return [_skill_option(build, skill) for skill in offered]


def style_options(build: Build) -> list[StyleOption]:
    return [style_option(build, style) for style in build.book.styles.values()]


def style_option(build: Build, style: Skill) -> StyleOption:
    talents = tuple(t for t in build.book.lists[style.slug] if not t.retired)
    return StyleOption(_skill_option(build, style), tuple(_weapon_options(build, style)), talents)


def _bar(attribute: Attribute, score: int, best: int) -> Bar:
    return Bar(attribute.name, score, score == best, attribute.abbreviation)


def _breaks(draft: Record, choices: Choices) -> tuple[str, ...]:
    build = draft.build
    if choices == build.choices:
        return ()
    other = Build(build.book, choices, build.options, build.entries)
    return tuple(broken(draft.sheet, partial_sheet(other, draft.state)))


def _heritage_breaks(build: Build, heritage: Heritage) -> list[str]:
    if heritage.slug == build.choices.heritage:
        return []
    book, choices = build.book, build.choices
    found = [
        f"Your pick of {book.skills[slug].name} comes back to you."
        for slug in choices.skills
        if slug in heritage.skills
    ]
    if (talent := book.talents.get(choices.talent)) and heritage.slug not in talent.tags:
        found.append(f"{talent.name} is not on this list.")
    memento, new_memento = build.memento, find_memento(heritage, choices.memento)
    item = book.items.get(memento.item or "") if memento else None
    if memento and new_memento and item and new_memento.item != memento.item:
        use = "a weapon" if item.styles else f"the book's {item.piece}"
        found.append(f"Your memento, {memento.name}, would no longer work as {use}.")
    spent = -sum(copper_change(e) for e in build.entries if not isinstance(e, Start))
    copper = opening(book, Choices(heritage=heritage.slug), build.options).copper - spent
    if copper < 0:
        found.append(f"Your gear costs {format_coin(-copper)} more than this purse.")
    return found


def _skill_option(build: Build, skill: Skill) -> SkillOption:
    score = scores.capped(build, scores.uncapped_attribute(build, skill.attribute))
    chosen = skill.slug in (*build.choices.skills, build.choices.style)
    giver = build.heritage if build.is_trained(skill.slug) and not chosen else None
    return SkillOption(skill, score // 2, score, chosen, giver.name if giver else "")


def _weapon_options(build: Build, style: Skill) -> list[WeaponOption]:
    purse = opening(build.book, build.choices, build.options).copper

    def is_of_style(item: Item) -> bool:
        return style.slug in item.styles or (style.slug, item.kind) == (SHIELDS, "shield")

    def option(item: Item, is_owned: bool) -> WeaponOption:
        obstacles = [f"needs {unmet}"] if (unmet := unmet_requirement(build, item)) else []
        if build.heritage and not is_owned and (item.price or 0) > purse:
            obstacles.append(f"costs {format_coin(item.price or 0)}")
        return WeaponOption(item, tuple(obstacles), is_owned)

    items = [item for item in build.book.items.values() if is_of_style(item) and not item.retired]
    options = [option(i, i.innate) for i in items if i.innate or i.price is not None]
    if (memento := definition(build, MEMENTO)) and is_of_style(memento):
        options.insert(0, option(memento, is_owned=True))
    return sorted(options, key=lambda weapon: bool(weapon.obstacles))
