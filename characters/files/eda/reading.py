"""This module reads an Eda character file, and replays its history against the rules."""

from collections.abc import Sequence
from dataclasses import replace

from characters.engine.advancement import replay
from characters.engine.build import Build
from characters.engine.choices import Persona
from characters.engine.entries import Buy, Entry, Start
from characters.engine.faults import Fault
from characters.engine.journal import JOURNAL_LENGTH
from characters.engine.record import Record
from characters.files.attachments import NoAttachment
from characters.files.decoding import Decoded, decode
from characters.files.eda.counters import read_state
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.homebrew import checked_homebrew, with_copies_merged
from characters.files.eda.layout import CHARACTER_FORMAT
from characters.files.eda.naming import SlugResolver
from characters.files.eda.transcribing import read_filled_sheet
from characters.files.errors import Unreadable
from characters.files.limits import MOST_PROBLEMS, MOST_SECONDS, SECONDS_AN_ENTRY, paced
from characters.files.portraits import read_portrait
from rules.book import Rulebook
from rules.homebrew import Pack, with_pack


def read_character(data: bytes, book: Rulebook) -> CharacterBundle:
    """Read a character file or a PDF. A broken rule is reported, and stops nothing."""
    try:
        return read_document(decode(data), book)
    except NoAttachment:
        return read_filled_sheet(data, book)


def read_document(document: Decoded, book: Rulebook) -> CharacterBundle:
    file = with_copies_merged(CHARACTER_FORMAT.read(document), book)
    book = with_pack(book, Pack(homebrew=checked_homebrew(file.homebrew, book)))
    names = SlugResolver(book)
    if sum(len(journal_text.text) for journal_text in file.journal) > JOURNAL_LENGTH:
        raise Unreadable(f"this has more than {JOURNAL_LENGTH:,} letters.", ("journal",))
    portrait = read_portrait(file.portrait) if file.portrait else None
    seconds = MOST_SECONDS + SECONDS_AN_ENTRY * len(file.history)
    entries = paced(map(names.entry, _with_paper_bounded(file.history)), seconds)
    build, problems = replay(book, names.choices(file), file.options, entries)
    state, unknowns = read_state(file, build, names)
    if len(problems) + len(unknowns) > MOST_PROBLEMS:
        first = (unknowns + problems)[0].message
        raise Unreadable(f"The file has more than {MOST_PROBLEMS} faults. The first: {first}")
    nameless = [] if file.name else [Fault("creation", "The character has no name.")]
    return CharacterBundle(
        Record(
            build,
            state,
            Persona(name=file.name, player=file.player, story=file.story, epitaph=file.epitaph),
        ),
        journal=tuple(sorted(file.journal, key=lambda journal_text: journal_text.date)),
        portrait=portrait,
        portrait_crop=file.portrait_crop,
        is_draft=file.draft and _is_only_shopping(build),
        retired=file.retired,
        problems=(*nameless, *unknowns, *problems),
        notices=document.notices,
    )


def _with_paper_bounded(history: Sequence[Entry]) -> Sequence[Entry]:
    """A mark of paper that ran past the history would hide later entries from a GM's review."""
    match history:
        case [Start() as start, *rest] if start.from_paper > len(history):
            return [replace(start, from_paper=len(history)), *rest]
    return history


def _is_only_shopping(build: Build) -> bool:
    """A draft has a basket and no history, so it would lose any other entry."""
    return all(
        isinstance(entry, Start) or (isinstance(entry, Buy) and entry.item in build.book.items)
        for entry in build.entries
    )
