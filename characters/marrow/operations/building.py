"""These operations make and change a character.

Each changes one thing, so a stale tab cannot overwrite a newer choice.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from django.db import transaction
from django.utils import timezone

from characters.marrow.engine.chance import random_character
from characters.marrow.engine.choices import Build
from characters.marrow.engine.choosing import NotAllowed
from characters.marrow.engine.sheet import Sheet
from characters.marrow.files.dossier import CharacterBundle
from characters.marrow.loading import marrow_rules
from characters.marrow.queries import CHOICES, sheet_of
from characters.models import Action, Character, MarrowCharacter, Party
from characters.operations.acting import Intent, Refusal, acting_on, creating, refusing, write_state
from characters.operations.editing import merge_texts
from characters.operations.keepsakes import with_journal_and_portrait
from characters.operations.parties.joining import admit
from characters.operations.parties.locking import seated


@contextmanager
def changing(character: Character, intent: Intent) -> Iterator[tuple[Action, Sheet]]:
    """Lock the character and yield its sheet. What the engine forbids becomes a Refusal."""
    with acting_on(character, intent) as action, refusing(NotAllowed):
        yield action, sheet_of(action.character)


def store_sheet(intent: Intent, sheet: Sheet, *, as_draft: bool = False) -> Character:
    """Store a new character as it is, even if it has faults."""
    with creating(intent, sheet.name, "marrow") as character:
        MarrowCharacter.objects.create(
            character=character,
            choices=CHOICES.dump_python(sheet.build.choices, mode="json"),
            player=sheet.player,
            story=sheet.story,
        )
        action = Action.objects.create(character=character, key=intent.key, author=intent.user)
        write_state(action, sheet.counters)
        if not as_draft:
            character.finished_at = timezone.now()
            character.save()
    return character


@transaction.atomic
def store_bundle(intent: Intent, dossier: CharacterBundle) -> Character:
    return with_journal_and_portrait(
        store_sheet(intent, dossier.sheet, as_draft=dossier.is_draft), dossier
    )


def offered_level(level: str) -> str:
    if level not in marrow_rules().levels:
        raise Refusal("There is no such level. Choose one from this page.")
    return level


def start_draft(intent: Intent, level: str) -> Character:
    build = Build(marrow_rules()).but(level=offered_level(level))
    return store_sheet(intent, Sheet(build), as_draft=True)


def roll_draft(intent: Intent, level: str) -> Character:
    sheet = random_character(marrow_rules(), offered_level(level), Random(intent.key.int))
    return store_sheet(intent, sheet, as_draft=True)


@transaction.atomic
def build_in(party: Party, intent: Intent, *, at_random: bool = False) -> Character:
    rules, dice = marrow_rules(), Random(intent.key.int)
    sheet = random_character(rules, "base", dice) if at_random else Sheet(Build(rules))
    with seated(party, intent) as seat:
        character = store_sheet(intent, replace(sheet, player=seat.name), as_draft=True)
        admit(party, character, intent)
    return character


def choose(character: Character, intent: Intent, change: Callable[[Build], Build]) -> None:
    """A finished character can be changed too, and its sheet says what is then left to choose."""
    with changing(character, intent) as (_, sheet):
        _save(character, change(sheet.build))


def texts_of(sheet: Sheet) -> dict[str, str]:
    return {key: getattr(sheet, key) for key in ("name", "profession", "player", "story")}


def edit_texts(
    character: Character, intent: Intent, seen: dict[str, str], typed: dict[str, str]
) -> None:
    with changing(character, intent) as (action, sheet):
        texts = merge_texts(texts_of(sheet), seen, typed)
        if sheet.name and not texts["name"] and not action.character.is_draft:
            raise Refusal("A finished character needs a name.")
        action.character.name = texts["name"]
        build = sheet.build.but(profession=texts["profession"])
        _save(character, build, player=texts["player"], story=texts["story"])


def finish(character: Character, intent: Intent) -> None:
    with changing(character, intent) as (action, sheet):
        if sheet.faults:
            raise Refusal(*(fault.message for fault in sheet.faults))
        action.character.finished_at = action.character.finished_at or timezone.now()


def _save(character: Character, build: Build, **texts: str) -> None:
    choices = CHOICES.dump_python(build.choices, mode="json")
    MarrowCharacter.objects.filter(character=character).update(choices=choices, **texts)


# These names were released, and programs may use them.
store_dossier = store_bundle
