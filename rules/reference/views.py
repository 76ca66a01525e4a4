"""These views show the pages of Eda's reference."""

from django.http import Http404, HttpRequest, HttpResponse

from rules.book import Creature
from rules.homebrew import replaced_by
from rules.reference import prose
from rules.reference.chapters import CHAPTERS
from rules.reference.eda import Reference
from rules.reference.links import Link, link, path_of
from rules.reference.relations import sections_of
from rules.reference.stat_blocks import tell_creature
from rules.reference.tables import table_of
from rules.reference.volume import render_page, render_term


def contents(request: HttpRequest, volume: Reference) -> HttpResponse:
    offered = [
        (chapter, [r for r in chapter.rules(volume.reading.book).values() if not r.retired])
        for chapter in CHAPTERS.values()
    ]
    return render_page(
        request,
        volume,
        "reference/contents.html",
        "contents",
        chapters=offered,
        homebrew=[link(rule) for _, rules in offered for rule in rules if rule.is_homebrew],
        guides=prose.guides(),
        rulings=prose.rulings(),
    )


def table(request: HttpRequest, volume: Reference, kind: str) -> HttpResponse:
    chapter = CHAPTERS[kind]
    return render_page(
        request,
        volume,
        "reference/table.html",
        f"{kind}/",
        chapter=chapter,
        table=table_of(chapter, volume.reading, volume.index, request.GET.dict()),
        withdrawn=[link(r) for r in chapter.rules(volume.reading.book).values() if r.retired],
        rulings=prose.rulings_on(f"{kind}/"),
    )


def entry(request: HttpRequest, volume: Reference, kind: str, slug: str) -> HttpResponse:
    chapter = CHAPTERS[kind]
    if not (rule := chapter.rules(volume.reading.book).get(slug)):
        raise volume.absence()
    if isinstance(rule, Creature):
        return _creature(request, volume, rule)
    facts = [(column.label, column.read(rule, volume.reading)) for column in chapter.columns]
    return render_term(
        request,
        volume,
        "reference/entry.html",
        f"{kind}/",
        rule=rule,
        kind=chapter.kind(rule),
        is_hidden=volume.hides(rule),
        replaced=replaced_by(rule, volume.reading.book),
        facts=[(label, values) for label, values in facts if values],
        sections=sections_of(rule, volume.reading),
        rulings=prose.rulings_on(path_of(rule)),
    )


def _creature(request: HttpRequest, volume: Reference, creature: Creature) -> HttpResponse:
    book = volume.reading.book
    return render_term(
        request,
        volume,
        "reference/creature.html",
        "creatures/",
        rule=creature,
        kind=CHAPTERS["creatures"].kind(creature),
        replaced=replaced_by(creature, book),
        told=tell_creature(book, creature),
    )


def guide(request: HttpRequest, volume: Reference, subject: str) -> HttpResponse:
    found = prose.guides()[subject]
    topics = [(topic, prose.rulings_on(f"{subject}/{topic.slug}/")) for topic in found.topics]
    context = {"guide": found, "topics": topics, "guides": prose.guides(), "subject": subject}
    return render_page(request, volume, "reference/guide.html", "contents", **context)


def topic(request: HttpRequest, volume: Reference, subject: str, slug: str) -> HttpResponse:
    within = prose.guides()[subject]
    if not (found := next((topic for topic in within.topics if topic.slug == slug), None)):
        raise Http404
    context = {"guide": within, "subject": subject, "topic": found}
    bearing = prose.rulings_on(f"{subject}/{slug}/")
    return render_term(
        request, volume, "reference/topic.html", "contents", rulings=bearing, **context
    )


def rulings(request: HttpRequest, volume: Reference) -> HttpResponse:
    subjects = prose.rulings_by_subject()
    return render_page(request, volume, "reference/rulings.html", "rulings/", subjects=subjects)


def ruling(request: HttpRequest, volume: Reference, slug: str) -> HttpResponse:
    if not (found := prose.rulings().get(slug)):
        raise Http404
    pages = [Link(volume.index.at[path].name, path) for path in found.bears_on]
    return render_term(
        request, volume, "reference/ruling.html", "rulings/", ruling=found, pages=pages
    )
