"""This module lists each step's options: every rule, and whether it is taken or locked."""

from dataclasses import dataclass

from characters.marrow.engine.choices import Build, Kind, split_pick
from characters.marrow.engine.choosing import why_not_move, why_not_take
from characters.marrow.engine.rules import Rule
from characters.marrow.engine.sheet import Pool, Sheet


@dataclass(frozen=True)
class StatOption:
    """A stat option is one stat at its step, with any reason not to lower or raise it."""

    rule: Rule
    value: int
    pips: list[bool]
    against_less: str
    against_more: str


@dataclass(frozen=True)
class RuleOption:
    """A rule option is one rule at its step, with any reason that it cannot be taken."""

    kind: Kind
    rule: Rule
    # The picks that name it: several only with specialities, or in a faulty file.
    picks: list[str]
    against: str
    # What it would roll, if it were chosen.
    pool: Pool | None
    needs: list[str]


def stat_options(build: Build) -> list[StatOption]:
    return [
        StatOption(
            rule,
            build.stat(slug),
            [point < build.stat(slug) for point in range(build.rules.figures.most_stat)],
            why_not_move(build, slug, -1),
            why_not_move(build, slug, 1),
        )
        for slug, rule in build.rules.stats.items()
    ]


def rule_options(build: Build, kind: Kind) -> list[RuleOption]:
    rules = build.rules
    return [
        RuleOption(
            kind,
            rule,
            [pick for pick in build.picks(kind) if split_pick(pick)[0] == slug],
            why_not_take(build, kind, slug),
            _pool(build, kind, slug),
            rules.needs_of(rules.abilities[slug]) if kind == "abilities" else [],
        )
        for slug, rule in build.offered(kind).items()
    ]


def unknown_picks(build: Build, kind: Kind) -> list[str]:
    """List a file's picks that name no rule, which a player must still be able to give up."""
    return [pick for pick in build.picks(kind) if split_pick(pick)[0] not in build.offered(kind)]


def _pool(build: Build, kind: Kind, slug: str) -> Pool | None:
    if kind == "weapons":
        return Sheet(build.but(weapons=(slug,))).attack_with(slug)
    return Sheet(build).casting_of(slug) if kind == "incantations" else None


# These names were released, and programs may use them.
Offer = RuleOption
StatOffer = StatOption
offers = rule_options
stat_offers = stat_options
strays = unknown_picks
