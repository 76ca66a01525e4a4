"""This module derives the sheet's lines for attributes, skills and styles."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from characters.engine import scores
from characters.engine.build import Build
from characters.engine.influences import Influences
from characters.engine.numbers import Number, Part, number, total, within
from rules.book import Attribute, Skill
from rules.effects import LiftLowestSkills


@dataclass(frozen=True)
class AttributeLine:
    """An attribute line is an attribute's score and check on the sheet."""

    attribute: Attribute
    score: Number
    # The number to roll under in a check on the attribute itself.
    check: Number
    # The score without temporary effects, from which HP and IP come.
    settled: int


@dataclass(frozen=True)
class SkillLine:
    """A skill line is the score of a skill or style on the sheet, and how it was earned."""

    skill: Skill
    score: Number
    trained: bool
    bought: int
    fumbles: int

    @property
    def is_listed(self) -> bool:
        """A retired skill is left off the sheet of anyone who never took it up."""
        return not self.skill.retired or self.trained or self.fumbles > 0


def attribute_lines(build: Build, influences: Influences) -> dict[str, AttributeLine]:
    return {
        slug: _attribute_line(build, influences, attribute)
        for slug, attribute in build.book.attributes.items()
    }


def skill_lines(
    build: Build, influences: Influences, attributes: Mapping[str, AttributeLine]
) -> dict[str, SkillLine]:
    """A line for every skill and style, retired ones too: a weapon or a block may rest on one."""
    values = {slug: line.score.value for slug, line in attributes.items()}
    lifts = {
        slug: [Part(influence.source, amount)]
        for influence in influences.of_kind(LiftLowestSkills)[:1]
        for slug, amount in scores.lifts(build, values).items()
    }
    return {
        slug: _skill_line(build, influences, skill, values, lifts.get(slug, []))
        for slug, skill in build.book.trainable.items()
    }


def _attribute_line(build: Build, influences: Influences, attribute: Attribute) -> AttributeLine:
    slug, name, cap = attribute.slug, attribute.abbreviation, build.score_cap
    earned = [
        Part(
            build.lineage.name if build.lineage else "No lineage",
            scores.uncapped_attribute(build, slug) - build.raised[slug],
        ),
        Part("raised", build.raised[slug]),
    ]
    earned = within(earned, most=cap)
    target, checks = f"attribute:{slug}", f"check:{slug}"
    parts = within(earned + influences.parts(target), 0, cap)
    settled = within(earned + influences.parts(target, passing=False), 0, cap)
    remarks, general = influences.remarks(target, checks), influences.remarks("checks")
    check = within([Part(name, total(parts)), *influences.parts(checks, "checks")], 0)
    return AttributeLine(
        attribute,
        score=number(name, parts, remarks, general),
        check=number(f"{name} check", check, remarks, general),
        settled=total(settled),
    )


def _skill_line(
    build: Build,
    influences: Influences,
    skill: Skill,
    attributes: Mapping[str, int],
    lift: list[Part],
) -> SkillLine:
    slug, target = skill.slug, f"skill:{skill.slug}"
    line = _earned_line(
        skill,
        build.is_trained(slug),
        attributes[skill.attribute],
        scores.share_of_attribute(build, skill, attributes),
        build.bought[slug],
        tuple(lift),
        build.fumbles[slug],
        build.score_cap,
    )
    if not influences.bear_on(target, "skills"):
        return line
    parts = within([*line.score.parts, *influences.parts(target, "skills")], 0)
    score = number(skill.name, parts, influences.remarks(target), influences.remarks("skills"))
    return SkillLine(skill, score, line.trained, line.bought, line.fumbles)


# Most lines are the same after a change as before it, and on many sheets.
@lru_cache(maxsize=4096)
def _earned_line(
    skill: Skill,
    trained: bool,
    attribute: int,
    share: int,
    bought: int,
    lift: tuple[Part, ...],
    fumbles: int,
    cap: int | None,
) -> SkillLine:
    name = skill.attribute.upper()
    base = Part(name, share) if trained else Part(f"half of {name}", share, attribute)
    parts = [base, Part("bought", bought), *lift, Part("from fumbles", fumbles)]
    return SkillLine(skill, number(skill.name, within(parts, most=cap)), trained, bought, fumbles)
