"""These functions list the answers to a question about a rule, retired rules included."""

from collections.abc import Iterable, Mapping

from characters.forms.homebrew.questions import Options
from rules.book import TIERS, Rule, Rulebook
from rules.homebrew import is_in_the_book


def named(**words: str) -> Options:
    """Fixed answers, with an underscore for each hyphen."""
    return lambda book: {key.replace("_", "-"): word for key, word in words.items()}


def attributes(book: Rulebook) -> Mapping[str, str]:
    return {slug: attribute.abbreviation for slug, attribute in book.attributes.items()}


def skills(book: Rulebook) -> Mapping[str, str]:
    return _names(book.skills.values())


def styles(book: Rulebook) -> Mapping[str, str]:
    return _names(book.styles.values())


def talents(book: Rulebook) -> Mapping[str, str]:
    return _names(book.talents.values())


def items(book: Rulebook) -> Mapping[str, str]:
    return _names(item for item in book.items.values() if not item.innate)


def conditions(book: Rulebook) -> Mapping[str, str]:
    return _names(book.conditions.values())


def injuries(book: Rulebook) -> Mapping[str, str]:
    return _names(book.injuries.values())


def lists(book: Rulebook) -> Mapping[str, str]:
    return book.tags


def scores(book: Rulebook) -> Mapping[str, str]:
    return book.scores


def targets(book: Rulebook) -> Mapping[str, str]:
    return book.targets


def facts(book: Rulebook) -> Mapping[str, str]:
    return {fact: told[0].upper() + told[1:] for fact, told in book.facts.items()}


def rolls(book: Rulebook) -> Mapping[str, str]:
    return book.rolls


def weapons(book: Rulebook) -> Mapping[str, str]:
    chosen = {"chosen": "The weapon that its owner names"}
    return {**chosen, **_names(item for item in book.items.values() if item.styles)}


def book_talents(book: Rulebook) -> Mapping[str, Mapping[str, str]]:
    """A talent that the book does not have names its own lists."""
    printed = [talent for talent in book.talents.values() if is_in_the_book(talent, book)]
    return {f"Tier {tier}": _names(t for t in printed if t.tier == tier) for tier in TIERS}


def _names(rules: Iterable[Rule]) -> dict[str, str]:
    return {rule.slug: rule.name for rule in sorted(rules, key=lambda rule: rule.name)}
