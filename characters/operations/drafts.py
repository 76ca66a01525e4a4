"""These operations write the seven steps. Each changes one thing, so an old tab undoes nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from django.db import transaction
from django.utils import timezone

from characters.engine import creation
from characters.engine.build import MEMENTO, Build
from characters.engine.choices import CHOSEN_SKILLS, Choices
from characters.engine.entries import Buy
from characters.engine.equipping import equip_if_free
from characters.engine.learning import choice_faults
from characters.engine.trading import quote_acquiring
from characters.models import Character, EdaCharacter
from characters.operations.acting import Intent, Refusal, creating
from characters.operations.ledger import Ledger, ledger_of, write_entries
from characters.operations.succession import inherit
from characters.queries.records import CHOICES, SWITCHES
from rules.book import Rule
from rules.loading import current_rulebook

Offered = TypeVar("Offered", bound=Rule)


class Draft:
    """A draft is an unfinished character under lock.

    What is set on it is saved as its block ends.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.book = ledger.build.book
        self.choices = ledger.build.choices
        self.options = ledger.build.options
        self.basket: dict[str, int] = dict(ledger.character.eda.basket)

    @property
    def build(self) -> Build:
        entries = creation.opening_entries(self.book, self.choices, self.options, self.basket)
        return Build(self.book, self.choices, self.options, entries)

    def add(self, slug: str, lots: int = 1) -> None:
        self.basket[slug] = self.basket.get(slug, 0) + lots
        if self.basket[slug] == lots:
            self.ready(slug)

    def ready(self, possession: str) -> None:
        self.ledger.move(equip_if_free(self.build, self.ledger.state, possession))


@contextmanager
def drafting(character: Character, intent: Intent) -> Iterator[Draft]:
    with ledger_of(character, intent) as ledger:
        if not ledger.character.is_draft:
            raise Refusal(f"{ledger.character} has been finished since this page was opened.")
        yield (draft := Draft(ledger))
        eda = ledger.character.eda
        eda.choices = CHOICES.dump_python(draft.choices, mode="json")
        eda.options = SWITCHES.dump_python(draft.options, mode="json")
        eda.basket = list(draft.basket.items())
        eda.save()


def offered(rules: Mapping[str, Offered], slug: str, kind: str) -> Offered:
    if slug not in rules or rules[slug].retired:
        raise Refusal(f"That is not a {kind} on offer. Choose one from this page.")
    return rules[slug]


def start_draft(intent: Intent, lineage: str) -> Character:
    choices = Choices(lineage=offered(current_rulebook().lineages, lineage, "lineage").slug)
    with creating(intent) as character:
        EdaCharacter.objects.create(
            character=character, choices=CHOICES.dump_python(choices, mode="json")
        )
    return character


def choose_lineage(character: Character, intent: Intent, slug: str) -> None:
    with drafting(character, intent) as draft:
        lineage = offered(draft.book.lineages, slug, "lineage")
        draft.choices = replace(draft.choices, lineage=lineage.slug)


def choose_heritage(character: Character, intent: Intent, slug: str) -> list[str]:
    """Set the heritage, and return the names of any skill picks that it hands back."""
    with drafting(character, intent) as draft:
        heritage = offered(draft.book.heritages, slug, "heritage")
        back = [draft.book.skills[s].name for s in draft.choices.skills if s in heritage.skills]
        draft.choices = creation.with_heritage(draft.choices, heritage)
    return back


def choose_talent(character: Character, intent: Intent, slug: str) -> None:
    with drafting(character, intent) as draft:
        free = {t.slug: t for t in creation.free_talents(draft.book, draft.choices.heritage)}
        if offered(free, slug, "free talent").slug != draft.choices.talent:
            draft.choices = replace(draft.choices, talent=slug, talent_choice="")


def name_talent_choice(character: Character, intent: Intent, slug: str, choice: str) -> None:
    with drafting(character, intent) as draft:
        talent = draft.book.talents.get(draft.choices.talent)
        if not talent or talent.slug != slug or not talent.choice:
            raise Refusal("Your free talent has changed since this page was opened.")
        if faults := [fault.message for fault in choice_faults(draft.build, talent, choice)]:
            raise Refusal(*faults)
        draft.choices = replace(draft.choices, talent_choice=choice)


def choose_memento(character: Character, intent: Intent, text: str) -> None:
    with drafting(character, intent) as draft:
        draft.choices = replace(draft.choices, memento=text)
        draft.ready(MEMENTO)


def pick_skill(character: Character, intent: Intent, slug: str) -> None:
    with drafting(character, intent) as draft:
        skill, picks = offered(draft.book.skills, slug, "skill"), draft.choices.skills
        if draft.build.is_trained(slug):
            raise Refusal(f"{skill.name} is already trained.")
        if len(picks) >= CHOSEN_SKILLS:
            raise Refusal(f"You have chosen {CHOSEN_SKILLS} skills. Give one back to take another.")
        draft.choices = replace(draft.choices, skills=(*picks, slug))


def give_back_skill(character: Character, intent: Intent, slug: str) -> None:
    with drafting(character, intent) as draft:
        kept = tuple(skill for skill in draft.choices.skills if skill != slug)
        draft.choices = replace(draft.choices, skills=kept)


def choose_style(character: Character, intent: Intent, slug: str) -> None:
    with drafting(character, intent) as draft:
        draft.choices = replace(draft.choices, style=offered(draft.book.styles, slug, "style").slug)


def add_to_basket(character: Character, intent: Intent, slug: str) -> None:
    with drafting(character, intent) as draft:
        item = offered(draft.book.items, slug, "thing")
        if reasons := quote_acquiring(draft.build, Buy(item=slug)).reasons:
            raise Refusal(*(f"{item.name}: {reason.message}" for reason in reasons))
        draft.add(slug)


def take_from_basket(character: Character, intent: Intent, slug: str) -> None:
    with drafting(character, intent) as draft:
        if slug not in draft.basket:
            raise Refusal("That is no longer in your basket.")
        draft.basket[slug] -= 1
        if not draft.basket[slug]:
            del draft.basket[slug]


@transaction.atomic
def finish(character: Character, intent: Intent) -> None:
    """Write the purse, the XP and the shopping into the history, where nothing changes them."""
    with drafting(character, intent) as draft:
        ledger, build = draft.ledger, draft.build
        if gaps := creation.draft_gaps(build, ledger.persona):
            raise Refusal(*(gap.fault.message for gap in gaps))
        write_entries(ledger.action, [ledger.signed(entry) for entry in build.entries])
        ledger.character.finished_at = timezone.now()
        draft.basket = {}
    inherit(ledger.character, intent)
