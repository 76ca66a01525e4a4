"""These functions lay a whole reference out as one page, which a device can keep."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.book import Rule
from rules.homebrew import homebrew_in
from rules.reference import prose
from rules.reference.chapters import CHAPTERS, Chapter, RulesInForce, Value
from rules.reference.links import Phrase, path_of
from rules.reference.relations import RuleSection, sections_of


@dataclass(frozen=True)
class Article:
    """An article is one rule, topic or ruling of any game."""

    name: str
    # Its address below the root of the reference, which is also its anchor on the page.
    path: str
    kind: str
    paragraphs: Sequence[Phrase]
    aliases: Sequence[str] = ()
    facts: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    sections: Sequence[RuleSection] = ()


@dataclass(frozen=True)
class BookPart:
    """A part is a chapter or a guide, with all its articles."""

    title: str
    path: str
    articles: Sequence[Article]


def parts_of(reading: RulesInForce) -> Iterator[BookPart]:
    for subject, guide in prose.guides().items():
        topics = [
            Article(t.name, f"{subject}/{t.slug}/", guide.title, t.paragraphs, t.aliases)
            for t in guide.topics
        ]
        yield BookPart(guide.title, f"{subject}/", topics)
    for slug, chapter in CHAPTERS.items():
        rules = chapter.rules(reading.book).values()
        yield BookPart(
            chapter.title, f"{slug}/", [_article(chapter, rule, reading) for rule in rules]
        )
    rulings = [Article(r.name, r.path, "Ruling", [(r.ours,)]) for r in prose.rulings().values()]
    yield BookPart("Our rulings", "rulings/", rulings)


def homebrew_part(title: str, reading: RulesInForce) -> BookPart:
    homebrew = {path_of(rule): rule for rule in homebrew_in(reading.book)}
    articles = [
        _article(CHAPTERS[path.partition("/")[0]], rule, reading) for path, rule in homebrew.items()
    ]
    return BookPart(title, "", articles)


def _article(chapter: Chapter, rule: Rule, reading: RulesInForce) -> Article:
    facts = {column.label: column.read(rule, reading) for column in chapter.columns}
    return Article(
        rule.name,
        path_of(rule),
        f"{chapter.kind(rule)}{', retired' * rule.retired}",
        [(rule.text,)] if rule.text else [],
        rule.aliases,
        {label: values for label, values in facts.items() if values},
        sections_of(rule, reading),
    )
