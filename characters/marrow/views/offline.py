"""These views serve the copies of a Marrow sheet and of Marrow's rules that a device keeps."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.marrow.views import reference
from characters.marrow.views.sheet import sheet_context
from characters.views.play.offline import render_copy
from rules.reference.whole import Article, BookPart

_DICE_COUNTS = range(1, 21)


@require_safe
def sheet_copy(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id, "marrow")
    if character.is_draft:
        raise Http404
    return render_copy(request, "marrow", dice_counts=_DICE_COUNTS, **sheet_context(character))


@require_safe
def rules_copy(request: HttpRequest) -> HttpResponse:
    parts = [_part(slug, chapter) for slug, chapter in reference.CHAPTERS.items()]
    context = {"title": "The rules of Marrow", "live": reverse("marrow_rules"), "rules_root": "#"}
    return render_copy(request, "rules", parts=parts, **context)


def _part(path: str, chapter: reference.Chapter) -> BookPart:
    articles = []
    for slug, found in chapter.articles.items():
        notes = (f"{name}. {text}" for name, text in found.notes.items())
        paragraphs = [(line,) for line in (*found.rule.text.splitlines(), *notes) if line]
        facts = {label: [value] for label, value in found.facts.items()}
        name, aliases = found.rule.name, found.rule.aliases
        articles.append(Article(name, f"{path}/{slug}/", chapter.kind, paragraphs, aliases, facts))
    return BookPart(chapter.title, f"{path}/", articles)
