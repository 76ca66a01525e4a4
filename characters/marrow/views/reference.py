"""These views serve Marrow's volume of the rules reference."""

from dataclasses import dataclass
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from characters.marrow.engine.pools import dc_lines
from characters.marrow.engine.rules import Ability, Incantation, Reaction, Rule, Talent, Weapon
from characters.marrow.engine.sheet import LUCK
from characters.marrow.loading import marrow_rules
from rules.reference.finding import Index, Term
from rules.reference.volume import GameReference, render_page, render_term


@dataclass(frozen=True)
class Article:
    """An article is one rule as the reference shows it."""

    rule: Rule
    facts: dict[str, str]
    # A weapon's attributes as it has them, each with its meaning.
    notes: dict[str, str]


@dataclass(frozen=True)
class Chapter:
    """A chapter is one tab of the reference, which lists one kind of rule."""

    # The field of `Rules` that it shows.
    field: str
    title: str
    kind: str
    lead: str

    @property
    def articles(self) -> dict[str, Article]:
        rules: dict[str, Rule] = getattr(marrow_rules(), self.field)
        rules = rules | {LUCK.slug: LUCK} if self.field == "stats" else rules
        return {slug: Article(rule, _facts(rule), _notes(rule)) for slug, rule in rules.items()}


CHAPTERS = {
    "play": Chapter("topics", "How to play", "Rule", "Challenges, turns, attacks and casting."),
    "stats": Chapter("stats", "Stats", "Stat", "Each is a pool of d20s. Luck stands apart."),
    "talents": Chapter("talents", "Talents", "Talent", "Where one applies, you are skilled."),
    "weapons": Chapter("weapons", "Weapons", "Weapon", "An attack rolls their dice and a stat."),
    "attributes": Chapter("attributes", "Attributes", "Attribute", "What sets a weapon apart."),
    "abilities": Chapter("abilities", "Abilities", "Ability", "The gifts of the higher level."),
    "reactions": Chapter("reactions", "Reactions", "Reactive action", "Answers to what others do."),
    "incantations": Chapter("incantations", "Incantations", "Incantation", "Magic, paid in bone."),
    "states": Chapter("states", "States", "State", "What a fight can leave you in."),
    "rulings": Chapter("readings", "Our rulings", "Our ruling", "How we fill the notes' gaps."),
}


def open_volume(request: HttpRequest) -> GameReference:
    tabs = {f"{slug}/": chapter.title for slug, chapter in CHAPTERS.items()}
    return GameReference(
        title="The rules of Marrow", root=reverse("marrow_rules"), tabs=tabs, index=_index()
    )


def contents(request: HttpRequest, volume: GameReference) -> HttpResponse:
    lines = dc_lines(marrow_rules().figures)
    template = "marrow/reference/contents.html"
    return render_page(request, volume, template, "contents", chapters=CHAPTERS, dc_lines=lines)


def chapter(request: HttpRequest, volume: GameReference, part: str) -> HttpResponse:
    if not (found := CHAPTERS.get(part)):
        raise Http404
    return render_page(request, volume, "marrow/reference/chapter.html", f"{part}/", chapter=found)


def article(request: HttpRequest, volume: GameReference, part: str, slug: str) -> HttpResponse:
    if not (within := CHAPTERS.get(part)) or not (found := within.articles.get(slug)):
        raise Http404
    template = "marrow/reference/article.html"
    return render_term(request, volume, template, f"{part}/", chapter=within, article=found)


@cache
def _index() -> Index:
    return Index(
        Term(
            a.rule.name, chapter.kind, f"{part}/{slug}/", a.rule.text or _summary(a), a.rule.aliases
        )
        for part, chapter in CHAPTERS.items()
        for slug, a in chapter.articles.items()
    )


def _summary(article: Article) -> str:
    return ", ".join([*article.facts.values(), *article.notes])


def _facts(rule: Rule) -> dict[str, str]:
    rules = marrow_rules()
    match rule:
        case Weapon():
            return {
                "Cost": f"{rule.ap} AP",
                "Pool": f"{rules.stats[rule.stat].name} + {rule.dice}d20",
            }
        case Incantation():
            stat = rules.stats[rule.stat].name
            return {"Cost": f"{rule.ap} AP", "Pool": stat, "Kind": rule.timing.capitalize()}
        case Reaction():
            known = {"Known by": "Everyone"} if rule.innate else {}
            return {"Cost": rule.cost, "Kind": rule.timing.capitalize()} | known
        case Ability() if rule.needs:
            return {"Needs": ", ".join(rules.needs_of(rule))}
        case Talent() if rule.speciality:
            return {"Taken once for each": rule.speciality.lower()}
    return {}


def _notes(rule: Rule) -> dict[str, str]:
    traits = marrow_rules().traits_of(rule) if isinstance(rule, Weapon) else ()
    return {str(trait): trait.text for trait in traits}
