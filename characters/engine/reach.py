"""These functions warn a GM of rules that leave something out of every character's reach."""

from collections.abc import Iterator

from characters.engine.build import Build
from characters.engine.choices import CHOSEN_SKILLS, Choices
from characters.engine.creation import free_talents
from characters.engine.planning.routes import plan
from rules.book import Rulebook, Talent
from rules.switches import Switches


def why_unreachable(book: Rulebook, switches: Switches, talent: Talent) -> str:
    """Say why no new character has a route to this talent, or return "" if one has."""
    reasons = []
    for choices in _likeliest_starts(book, talent):
        route = plan(Build(book, choices, switches), [talent.slug])
        if talent.slug not in route.unreachable:
            return ""
        reasons.append(route.unreachable[talent.slug])
    return reasons[0] if reasons else "Nobody can be made."


def creation_obstacles(book: Rulebook) -> Iterator[str]:
    for kind, rules in (
        ("lineage", book.lineages),
        ("heritage", book.heritages),
        ("style", book.styles),
    ):
        if all(rule.retired for rule in rules.values()):
            yield f"Nobody can be made: no {kind} is on offer."
    skills = {slug for slug, skill in book.skills.items() if not skill.retired}
    for heritage in (heritage for heritage in book.heritages.values() if not heritage.retired):
        if all(talent.retired for talent in free_talents(book, heritage.slug)):
            yield f"Nobody can start as {heritage.name}: its list has no tier 1 talent on offer."
        elif len(skills - set(heritage.skills)) < CHOSEN_SKILLS:
            yield f"Nobody can start as {heritage.name}: too few skills are on offer."


def _likeliest_starts(book: Rulebook, talent: Talent) -> Iterator[Choices]:
    """XP makes up for any lineage, so only the heritage can close the way. Its own come first."""
    lineage = next((slug for slug, rule in book.lineages.items() if not rule.retired), None)
    heritages = [slug for slug, rule in book.heritages.items() if not rule.retired]
    for heritage in sorted(heritages, key=lambda slug: slug not in talent.tags) if lineage else ():
        yield Choices(lineage=lineage or "", heritage=heritage)
