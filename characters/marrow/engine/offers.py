"""What each step shows: every rule, with whether it is taken or why it is locked."""

from dataclasses import dataclass

from characters.marrow.engine.choices import Build, Kind, split_pick
from characters.marrow.engine.choosing import against_moving, against_taking
from characters.marrow.engine.rules import Rule
from characters.marrow.engine.sheet import Pool, Sheet


@dataclass(frozen=True)
class StatOffer:
    rule: Rule
    value: int
    pips: list[bool]
    against_less: str
    against_more: str


@dataclass(frozen=True)
class Offer:
    kind: Kind
    rule: Rule
    # The picks that name it: several only with specialities, or in a faulty file.
    picks: list[str]
    against: str
    # What it would roll, if it were chosen.
    pool: Pool | None
    needs: list[str]


def stat_offers(build: Build) -> list[StatOffer]:
    return [
        StatOffer(
            rule,
            build.stat(slug),
            [point < build.stat(slug) for point in range(build.rules.figures.most_stat)],
            against_moving(build, slug, -1),
            against_moving(build, slug, 1),
        )
        for slug, rule in build.rules.stats.items()
    ]


def offers(build: Build, kind: Kind) -> list[Offer]:
    rules = build.rules
    return [
        Offer(
            kind,
            rule,
            [pick for pick in build.picks(kind) if split_pick(pick)[0] == slug],
            against_taking(build, kind, slug),
            _pool(build, kind, slug),
            rules.needs_of(rules.abilities[slug]) if kind == "abilities" else [],
        )
        for slug, rule in build.offered(kind).items()
    ]


def strays(build: Build, kind: Kind) -> list[str]:
    """Picks from a file that name no rule, which a player must still be able to give up."""
    return [pick for pick in build.picks(kind) if split_pick(pick)[0] not in build.offered(kind)]


def _pool(build: Build, kind: Kind, slug: str) -> Pool | None:
    if kind == "weapons":
        return Sheet(build.but(weapons=(slug,))).attack_with(slug)
    return Sheet(build).casting_of(slug) if kind == "incantations" else None
