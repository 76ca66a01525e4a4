"""These operations store the homebrew that an Eda character takes from one table to the next."""

from collections.abc import Iterable
from uuid import uuid4

from characters.engine.consequences import Consequences, new_maximums
from characters.engine.homebrew import RulesChange, going_with, renamed_counter, rules_change
from characters.engine.possessions import definition
from characters.models import Action, Character, HistoryEntry
from characters.operations.ledger import write_consequences
from characters.queries.records import record_of
from rules.book import Rule, Rulebook
from rules.homebrew import Homebrew, find_rule, key_of
from rules.merging import upgraded
from rules.packs import carried_homebrew, pack_revision_of, stored_homebrew
from rules.renaming import Renames, renamed


def pack_for(character: Character, party_id: str | None) -> None:
    """Call this on a locked character, just before it goes to this party, or to none."""
    pack_revision, record = pack_revision_of(party_id), record_of(character)
    change = rules_change(
        record,
        pack_revision.book,
        pack_revision.pack,
        is_draft=character.is_draft,
        in_party=bool(party_id),
    )
    store_change(character, change)


def pass_on(giver: Character, receiver: Character, possession: str) -> None:
    """Call this in a locked party, just before the one gives this possession to the other."""
    build = record_of(giver).build
    if item := definition(build, possession):
        take_along(receiver, going_with(item, build.book, record_of(receiver).build.book))


def take_along(character: Character, rules: list[Rule]) -> None:
    """Have the character carry those of these rules that they lack."""
    if homebrew := carried_with(character, record_of(character).build.book, rules):
        carry(character, homebrew)


def carried_with(character: Character, book: Rulebook, rules: Iterable[Rule]) -> Homebrew | None:
    """Return what the character would carry with these rules, or None if they lack none."""
    if not (lacking := [rule for rule in rules if not find_rule(book, key_of(rule))]):
        return None
    return Homebrew.of([*carried_homebrew(character.eda.homebrew).rules, *lacking])


def store_change(character: Character, change: RulesChange) -> None:
    if change.renames:
        _rename(character, change.renames)
    carry(character, change.carried)
    before, after = change.before, change.after
    if maximums := new_maximums(before.build, before.state, after.build, after.state):
        action = Action.objects.create(character=character, key=uuid4(), party=character.party)
        write_consequences(action, after.state, Consequences({}, maximums))


def upgrade_carried(character: Character) -> None:
    """Make a replacement of each copy of a book entry that the character has from version 1."""
    book = pack_revision_of(None).book
    homebrew, renames = upgraded(book, carried_homebrew(character.eda.homebrew))
    if renames:
        _rename(character, renames)
        carry(character, homebrew)


def carry(character: Character, homebrew: Homebrew) -> None:
    if (carried := stored_homebrew(homebrew)) != character.eda.homebrew:
        character.eda.homebrew = carried
        character.eda.save(update_fields=["homebrew"])


def _rename(character: Character, renames: Renames) -> None:
    """This is the one edit to a history. It changes slugs, and no price, place or signature."""
    eda = character.eda
    basket: dict[str, int] = {}
    for old, lots in eda.basket:
        slug = renames.get(f"item:{old}", old)
        basket[slug] = basket.get(slug, 0) + lots
    eda.choices, eda.basket = renamed(eda.choices, renames), list(basket.items())
    eda.save(update_fields=["choices", "basket"])
    changed = []
    for entry in character.history.only("character", "details"):
        if (details := renamed(entry.details, renames)) != entry.details:
            entry.details = details
            changed.append(entry)
    HistoryEntry.objects.bulk_update(changed, ["details"], batch_size=500)
    for name in set(character.state_changes.values_list("counter", flat=True)):
        if (new := renamed_counter(name, renames)) != name:
            character.state_changes.filter(counter=name).update(counter=new)
            # They hold the old name. The next write to the state makes a new one.
            character.checkpoints.all().delete()
