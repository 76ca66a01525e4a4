"""These views put enemies and allies on the table, and save them in the party's bestiary."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.play.moves import IllegalMove
from characters.engine.table.calls import Table
from characters.engine.table.scene import Enemy, StatBlock
from characters.forms.table_bestiary import BestiaryForm
from characters.forms.table_enemies import NewEnemyForm
from characters.models import Party
from characters.operations.acting import refusing
from characters.operations.homebrew import save_creature
from characters.queries.moved_templates import with_moved_template
from characters.queries.parties import npcs_of
from characters.queries.table import scene_of
from characters.views.posting import get_or_post, intent_of, sent
from characters.views.table.calls import answer_form, back_to_table, take_form
from rules.packs import pack_revision_of


@get_or_post
def typed(request: HttpRequest, party_id: str, piece_id: int = 0) -> HttpResponse:
    party = access.party_run(request, party_id).party

    @transaction.atomic
    def take(form: NewEnemyForm) -> None:
        if form.values["count"] or form.values["keep"]:
            take_form(request, party, form)
        if form.values["save"]:
            _save(request, party, form.stat_block(form.table))

    def make_form(table: Table) -> NewEnemyForm:
        return NewEnemyForm(with_moved_template(table, party.pk, piece_id), sent(request), piece_id)

    return answer_form(request, party, make_form, take)


@get_or_post
def from_bestiary(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    creatures = pack_revision_of(party.pk).gm_rulebook().creatures.values()
    npcs = {npc.pk: record for npc, record in npcs_of(party).items()}
    return answer_form(
        request, party, lambda table: BestiaryForm(table, sent(request), creatures, npcs)
    )


@require_POST
def save(request: HttpRequest, party_id: str, piece_id: int) -> HttpResponse:
    party = access.party_run(request, party_id).party
    with refusing(IllegalMove):
        _save(request, party, scene_of(party.pk).find(Enemy, piece_id))
    return back_to_table(request, party_id)


def _save(request: HttpRequest, party: Party, block: StatBlock) -> None:
    save_creature(party, intent_of(request), block.creature)
    messages.success(request, f"{block.group} is in this party's bestiary.")
