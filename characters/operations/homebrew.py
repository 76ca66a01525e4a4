"""These operations store a GM's changes to a party's pack, and move its characters to it."""

from collections.abc import Set
from dataclasses import asdict, replace

from django.db import transaction
from django.utils.text import slugify

from characters.models import Character, Party
from characters.models.keys import new_revision
from characters.operations import pack_editor
from characters.operations.acting import Intent, touch_party
from characters.operations.carrying import store_change, upgrade_carried
from characters.operations.pack_editor import Edit, PackEditor
from characters.operations.parties.encounters import rename_creatures
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.judging import check_entries
from characters.operations.parties.locking import running_in_secret
from characters.operations.parties.stash import rename_things
from characters.queries.homebrew import rules_changes
from rules import models
from rules.book import Creature, Rule
from rules.homebrew import Pack
from rules.packs import delete_rules, pack_revision_of, store_pack
from rules.switches import Switches


@transaction.atomic
def edit_pack(party: Party, intent: Intent, edit: Edit, switches: Switches | None = None) -> None:
    """Make an edit to the pack as it stands, and then put any new house rules in force.

    Players' pages are not told of an edit that touches only creatures.
    """
    with running_in_secret(party, intent) as party:
        editor = PackEditor(party.pk, pack_revision_of(party.pk))
        before = editor.pack.public
        edit(editor)
        if is_public := editor.pack.public != before:
            _move_characters(party, editor)
        _store(party, editor)
    if is_public:
        touch_party(party.pk)
    if switches:
        set_house_rules(party, intent, asdict(switches))


def new_slug(name: str, intent: Intent) -> str:
    """Make a slug with a random end, so that no other pack or later book has the same."""
    return f"{slugify(name.replace('_', ' '))[:60].strip('-') or 'entry'}-{intent.new_id[:5]}"


def add_rule(party: Party, intent: Intent, rule: Rule, replacing: str = "") -> None:
    """`replacing` is the key of a book entry that the rule is to stand in for."""
    edit_pack(party, intent, lambda editor: editor.add(rule, replacing))


def change_rule(party: Party, intent: Intent, rule: Rule, seen: str) -> None:
    edit_pack(party, intent, lambda editor: editor.change(rule, seen))


def save_creature(party: Party, intent: Intent, creature: Creature) -> None:
    """Put a creature in the party's bestiary, in place of any entry of the same name."""
    entry = replace(creature, slug=new_slug(creature.name, intent))
    edit_pack(party, intent, lambda editor: editor.save_creature(entry))


def set_retired(party: Party, intent: Intent, key: str, *, retired: bool) -> None:
    edit_pack(party, intent, lambda editor: editor.retire(key, retired=retired))


def change_hidden(party: Party, intent: Intent, hide: Set[str], show: Set[str]) -> None:
    edit_pack(party, intent, lambda editor: editor.hide(hide, show))


def take_in(party: Party, intent: Intent, pack: Pack, *, replacing: bool) -> None:
    """Import a pack. With `replacing`, its entries win every conflict."""
    edit_pack(party, intent, lambda e: e.import_all(pack) if replacing else e.import_pack(pack, {}))


@transaction.atomic
def upgrade_homebrew() -> None:
    """Bring stored homebrew of version 1 up to date.

    It is no schema migration, because it needs the book and the engine to tell whom a
    replacement would make illegal.
    """
    outdated = models.Pack.objects.filter(version__lt=models.VERSION)
    for party in Party.objects.filter(pk__in=list(outdated.values_list("slug", flat=True))):
        editor = PackEditor(party.pk, pack_revision_of(party.pk))
        editor.upgrade()
        if editor.renames:
            touch_party(party.pk)
            _move_characters(party, editor)
            _store(party, editor)
    carriers = Character.objects.filter(eda__isnull=False).exclude(eda__homebrew={})
    for character in carriers.select_related("eda"):
        upgrade_carried(character)
        Character.objects.filter(pk=character.pk).update(revision=new_revision())
    outdated.update(version=models.VERSION)


def _move_characters(party: Party, editor: PackEditor) -> None:
    check_entries(party)
    for character, change in rules_changes(party, editor.book, editor.pack, editor.renames).items():
        store_change(character, change)
    party.characters.update(revision=new_revision())


def _store(party: Party, editor: PackEditor) -> None:
    rename_things(party, editor.renames)
    rename_creatures(party, editor.renames)
    delete_rules(party.pk, editor.renames)
    store_pack(party.pk, editor.pack)


# These names were released, and programs may use them.
Overtaken = pack_editor.EditConflict
fingerprint_of_rule = pack_editor.fingerprint_of_rule
