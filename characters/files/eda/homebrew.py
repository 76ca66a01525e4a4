"""This module reads and writes pack files, and checks the homebrew in any file."""

from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any, Literal

from annotated_types import MaxLen
from pydantic import Field

from characters.engine.choices import Name, Slug
from characters.engine.homebrew import renamed_counter
from characters.files.decoding import decode
from characters.files.eda.layout import CharacterFile
from characters.files.eda.naming import SlugResolver
from characters.files.errors import Place, Unreadable, hint_for, shown
from characters.files.tidying import FileFormat
from characters.files.writing import laid_out
from rules.book import Rulebook
from rules.checking import mistakes
from rules.homebrew import (
    CARRIED,
    HIDEABLE,
    HOMEBREW_KINDS,
    Homebrew,
    Pack,
    find_rule,
    key_of,
    rules_of,
    with_pack,
)
from rules.merging import copies_of_hidden, upgraded, with_replacements
from rules.names import slug_of
from rules.packs import HOMEBREW, as_json
from rules.renaming import renamed
from rules.switches import Switches
from rules.values import Strict

# The keys whose values name rules, and the kind of rule that each names.
_NAMING = {
    **dict.fromkeys(("attribute", "attributes", "tens_of", "resisted_by"), "attribute"),
    **dict.fromkeys(("skills", "style", "styles"), "skill"),
    **dict.fromkeys(("item", "weapons"), "item"),
    **dict.fromkeys(("borrows", "idle_beside"), "talent"),
    **dict.fromkeys(("score", "targets", "roll", "when"), "qualified"),
    "tags": "list",
    "condition": "condition",
}


@dataclass(frozen=True, kw_only=True)
class PackFile(Strict):
    """A pack file holds a party's house rules and homebrew."""

    format: Literal["eda-pack"]
    version: Literal[1]
    name: Name = ""
    options: Annotated[Switches, Field(description="The house rules.")] = field(
        default_factory=Switches
    )
    hidden: Annotated[
        tuple[Slug, ...], MaxLen(1000), Field(description='Book entries, as "talent:dodge".')
    ] = ()
    homebrew: Homebrew = field(default_factory=Homebrew)


PACK_FORMAT = FileFormat(PackFile, "eda-pack", 1)


@dataclass(frozen=True)
class SharedPack:
    """A shared pack is what a pack file holds, once it has been read and checked."""

    name: str
    switches: Switches
    pack: Pack
    # What reading guessed about the file.
    notices: tuple[str, ...] = ()


def read_pack(data: bytes, book: Rulebook) -> SharedPack:
    document = decode(data)
    file, names = PACK_FORMAT.read(document), SlugResolver(book)
    hidden = (
        _hidden(names.qualified(key), book, ("hidden", n)) for n, key in enumerate(file.hidden)
    )
    pack = Pack(homebrew=checked_homebrew(file.homebrew, book), hidden=frozenset(hidden))
    pack = with_replacements(book, pack, copies_of_hidden(book, pack))
    return SharedPack(file.name, file.options, pack, document.notices)


def write_pack(shared: SharedPack) -> bytes:
    keys = {
        "format": PACK_FORMAT.format,
        "version": PACK_FORMAT.version,
        "name": shared.name,
        "options": asdict(shared.switches),
        "hidden": sorted(shared.pack.hidden),
        "homebrew": as_json(shared.pack.homebrew),
    }
    return laid_out(keys).encode()


def with_copies_merged(file: CharacterFile, book: Rulebook) -> CharacterFile:
    """Read each copy that an earlier release made in place of a book entry as its replacement."""
    homebrew, renames = upgraded(book, file.homebrew)
    if not renames:
        return file
    state: dict[str, int] = {}
    for old, value in file.state.items():
        name = renamed_counter(old, renames)
        state[name] = state.get(name, 0) + value
    equipped = tuple(dict.fromkeys(renames.get(f"item:{slug}", slug) for slug in file.equipped))
    return replace(renamed(file, renames), homebrew=homebrew, state=state, equipped=equipped)


def checked_homebrew(written: Homebrew, book: Rulebook) -> Homebrew:
    """Turn the homebrew's names into slugs, and refuse it if it refers to an unknown rule."""
    if not written.rules:
        return written
    kinds = as_json(written)
    for rules in kinds.values():
        for rule in rules:
            rule["slug"] = slug_of(rule["slug"])[:100]
    names = SlugResolver(with_pack(book, Pack(homebrew=HOMEBREW.validate_python(kinds))))
    spelled = {plural: _spelled(rules, "", names) for plural, rules in kinds.items()}
    homebrew = HOMEBREW.validate_python(spelled)
    whole = with_pack(book, Pack(homebrew=homebrew))
    seen: set[str] = set()
    for kind in HOMEBREW_KINDS:
        for number, rule in enumerate(getattr(homebrew, f"{kind}s")):
            place = ("homebrew", f"{kind}s", number)
            if key_of(rule) in seen:
                raise Unreadable(f"another {kind} has the slug {shown(rule.slug)}.", place)
            seen.add(key_of(rule))
            if mistake := next(mistakes(rule, whole), None):
                raise Unreadable(f"in {shown(rule.name)}, {mistake}.", place)
    return homebrew.in_pack(CARRIED)


def _spelled(value: Any, kind: str, names: SlugResolver) -> Any:
    if isinstance(value, list):
        return [_spelled(item, kind, names) for item in value]
    if isinstance(value, dict):
        return {
            _spelled(key, kind, names): _spelled(item, _NAMING.get(key, ""), names)
            for key, item in value.items()
        }
    if not kind or not isinstance(value, str):
        return value
    return names.qualified(value) if kind == "qualified" else names.slug(kind, value)


def _hidden(key: str, book: Rulebook, place: Place) -> str:
    if find_rule(book, key):
        return key
    kind, _, slug = key.partition(":")
    if kind not in HIDEABLE:
        raise Unreadable(
            f"{shown(key)} should begin with its kind. {hint_for(kind, HIDEABLE)}", place
        )
    hint = hint_for(slug, rules_of(book, kind))
    raise Unreadable(f"the book has no {kind} {shown(slug)}. {hint}", place)


# These names were released, and programs may use them.
PACK_LAYOUT = PACK_FORMAT
