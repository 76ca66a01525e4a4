"""The homebrew pages share these helpers."""

from collections.abc import Container, Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from characters import access
from characters.engine.reach import creation_obstacles, why_unreachable
from characters.forms.homebrew.kinds import KINDS
from characters.models import Member
from characters.operations.acting import AlreadyDone, Refusal
from characters.operations.pack_editor import Edit, PackEditor
from characters.queries.homebrew import affected_characters
from characters.queries.parties import switches_of
from rules.book import Creature, Item, Rule, Rulebook, Talent
from rules.checking import slips
from rules.homebrew import find_rule, key_of, with_pack
from rules.packs import PackRevision, pack_revision_of
from rules.switches import Switches


def gm_and_pack(request: HttpRequest, party_id: str) -> tuple[Member, PackRevision]:
    return access.party_run(request, party_id), pack_revision_of(party_id)


def render_page(
    request: HttpRequest, seat: Member, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"seat": seat, "party": seat.party}
    return render(request, f"party/homebrew/{name}.html", context, status=status)


def known(kind: str, kinds: Container[str]) -> str:
    if kind not in kinds:
        raise Http404
    return kind


def own_rule(pack_revision: PackRevision, kind: str, slug: str) -> Rule:
    key = f"{known(kind, KINDS)}:{slug}"
    if rule := pack_revision.pack.by_key.get(key):
        return rule
    if rule := find_rule(pack_revision.book, key):
        raise access.Gone(f"{rule.name} is the book's. Under Homebrew you can change a copy.")
    raise access.Gone(f"That {kind} is not in this party's homebrew.")


def preview(
    seat: Member,
    pack_revision: PackRevision,
    edit: Edit,
    switches: Switches | None = None,
    *,
    about: Rule | None = None,
) -> dict[str, Any]:
    """Make the edit in memory, and return the context of homebrew/consequences.html.

    `about` is the entry being written, which is checked even where nothing of it has changed.
    """
    editor, old = PackEditor(seat.party_id, pack_revision), pack_revision.pack
    try:
        edit(editor)
    except AlreadyDone:
        pass
    except Refusal as refusal:
        return {"affected": None, "obstacles": [], "refusal": str(refusal)}
    new, book = editor.pack, with_pack(pack_revision.book, editor.pack, secrets=True)
    written = [key for key, rule in new.by_key.items() if rule != old.by_key.get(key)]
    if about and not written:
        written = [key_of(about)]
    if isinstance(about, Creature):
        return {"pack": new, "obstacles": list(slips(about)), "affected": []}
    keys = dict.fromkeys((*written, *sorted(new.hidden ^ old.hidden)))
    changing = [rule for key in keys if (rule := find_rule(book, key))]
    already = set(creation_obstacles(pack_revision.gm_rulebook()))
    obstacles = [obstacle for obstacle in creation_obstacles(book) if obstacle not in already]
    obstacles += slips(about) if about else ()
    for rule in changing if about else ():
        obstacles += _why_useless(rule, book, switches_of(seat.party))
    return {
        "pack": new,
        "obstacles": obstacles,
        "affected": affected_characters(
            seat.party, pack_revision.book, new, changing, editor.renames, switches
        ),
    }


def _why_useless(rule: Rule, book: Rulebook, switches: Switches) -> Iterator[str]:
    is_offered_talent = isinstance(rule, Talent) and not rule.retired
    if is_offered_talent and (reason := why_unreachable(book, switches, book.talents[rule.slug])):
        yield f"Nobody could reach {rule.name}. {reason}"
    if isinstance(rule, Item) and rule.kind == "weapon" and not rule.styles:
        yield f"Nobody could attack with {rule.name}. Tick a style under “As a weapon”."
