"""These operations make a character by a roll, a concept or a ready-made, and buy a kit."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from random import Random

from django.db import transaction

from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.concepts import Concept, start_of
from characters.engine.creation import basket_of
from characters.engine.kit import starting_kit
from characters.engine.quick_start import NothingFits, roll_character
from characters.engine.random_choices import choose_persona
from characters.engine.record import Record
from characters.files.eda.ready_made import ready_mades
from characters.files.eda.recipes import recipes
from characters.models import Character, Party
from characters.operations.acting import Intent, Refusal
from characters.operations.drafts import Draft, drafting, finish
from characters.operations.parties.joining import admit, build_in
from characters.operations.parties.locking import seated
from characters.operations.storing import store_record
from rules.book import Rulebook
from rules.loading import current_rulebook
from rules.switches import Switches


def take_ready_made(intent: Intent, heritage: str, *, as_draft: bool = False) -> Character:
    """Give the player their own copy of this heritage's ready-made character."""
    return store_record(intent, _ready_made(heritage), as_draft=as_draft)


def take_ready_made_in(party: Party, intent: Intent, heritage: str, *, as_draft: bool) -> Character:
    """It starts as the party's rules say, and stays a draft if they leave it a fault."""
    with seated(party, intent) as seat:
        record = _ready_made(heritage)
        record = replace(record, persona=replace(record.persona, player=seat.name))
        character = store_record(intent, record, as_draft=True)
        admit(party, character, intent)
        character.refresh_from_db()
        if not as_draft:
            with suppress(Refusal):
                finish(character, intent.step("finish"))
    character.refresh_from_db()
    return character


def quick_start(intent: Intent, dice: Random, *, heritage: str = "", role: str = "") -> Character:
    """Make a draft that lacks nothing."""
    record = _rolled(current_rulebook(), Switches(), dice, heritage, role)
    return store_record(intent, record, as_draft=True)


def quick_start_in(
    party: Party, intent: Intent, dice: Random, *, heritage: str = "", role: str = ""
) -> Character:
    """Roll a complete draft in a party, under its rules."""
    with transaction.atomic(), drafting(build_in(party, intent), intent.step("roll")) as draft:
        _roll_onto(draft, dice, heritage, role)
    return draft.ledger.character


def roll_again(
    character: Character, intent: Intent, dice: Random, rolled: str, *, heritage: str, role: str
) -> Character:
    """Replace a draft that is still at the revision `rolled`, so that nobody's work is lost."""
    with drafting(character, intent) as draft:
        locked = draft.ledger.character
        if str(locked.revision) != rolled:
            raise Refusal(f"{locked} has changed since that roll, and is kept.")
        _roll_onto(draft, dice, heritage, role)
    return locked


def concept_start(concept: Concept, book: Rulebook, options: Switches) -> Record:
    try:
        return start_of(concept, book, recipes(), options)
    except NothingFits:
        raise Refusal(f"These rules leave no way to make a {concept.name.lower()}.") from None


@transaction.atomic
def take_concept(
    intent: Intent, concept: Concept, dice: Random, *, party: Party | None, as_draft: bool
) -> Character:
    """Start a character from a concept, under its party's rules and with a rolled name."""
    if party:
        character = build_in(party, intent)
    else:
        character = store_record(
            intent, Record(Build(current_rulebook(), Choices())), as_draft=True
        )
    with drafting(character, intent.step("concept")) as draft:
        record = concept_start(concept, draft.book, draft.options)
        _fill(draft, replace(record, persona=choose_persona(record.persona, recipes(), dice)))
    if not as_draft:
        finish(draft.ledger.character, intent.step("finish"))
    return draft.ledger.character


def buy_kit(
    character: Character, intent: Intent, contents: str, without: Collection[str] = ()
) -> None:
    """Add the suggested kit to the basket, if it is still the one that the player saw."""
    with drafting(character, intent) as draft:
        kit = starting_kit(draft.build, recipes().supplies, without)
        if not kit.lines or kit.contents != contents:
            raise Refusal("Your pack has changed since that kit was suggested. Nothing was bought.")
        for line in kit.lines:
            draft.add(line.item.slug, line.lots)


def _ready_made(heritage: str) -> Record:
    if not (record := ready_mades(current_rulebook()).get(heritage)):
        raise Refusal("That ready-made character is not on offer. Choose another.")
    return record


def _roll_onto(draft: Draft, dice: Random, heritage: str, role: str) -> None:
    _fill(draft, _rolled(draft.book, draft.options, dice, heritage, role))


def _fill(draft: Draft, record: Record) -> None:
    ledger, locked = draft.ledger, draft.ledger.character
    draft.choices, draft.basket = record.build.choices, basket_of(record.build)
    locked.name, locked.eda.story = record.persona.name, record.persona.story
    wanted = {**dict.fromkeys(ledger.state.counters, 0), **record.state.counters}
    ledger.move(ledger.state.differences_to(wanted))


def _rolled(book: Rulebook, options: Switches, dice: Random, heritage: str, role: str) -> Record:
    try:
        return roll_character(book, recipes(), dice, options, heritage=heritage, role=role)
    except NothingFits:
        raise Refusal("No character fits that. Choose another heritage or role.") from None
