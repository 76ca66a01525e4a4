"""These views serve a whole Eda party as a PDF and as a spreadsheet."""

from dataclasses import replace
from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.record import Record
from characters.files.eda.dossier import bundle_of
from characters.files.eda.party_table import party_csv
from characters.files.writing import file_stem
from characters.forms.printing import EdaPrintForm
from characters.models import Character, Party
from characters.printing.binding import Document
from characters.printing.eda.in_effect import names_in_effect
from characters.printing.eda.party import party_document
from characters.queries.parties import character_names, player_names, roster
from characters.views import paper
from characters.views.parties.frame import render_party_tab
from characters.views.parties.paper import send_party_pdf, show_progress
from characters.views.printing import options_of


@require_safe
def print_page(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    form = paper.print_form(request, EdaPrintForm)
    del form.fields["journal"]
    response = render_party_tab(request, seat, "print", form=form, size=len(roster(seat.party)))
    return paper.remember_paper(response, form)


@require_safe
def progress(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    return show_progress(request, seat, _document)


@require_safe
def pdf(request: HttpRequest, party_id: str) -> HttpResponse:
    return send_party_pdf(request, access.party_run(request, party_id).party, _document)


@require_safe
def table(request: HttpRequest, party_id: str) -> FileResponse:
    party = access.party_run(request, party_id).party
    records = _named_roster(party).values()
    in_effect = [names_in_effect(record) for record in records]
    data = BytesIO(party_csv([record.sheet for record in records], in_effect))
    name = f"{file_stem(party.name)}.csv"
    return FileResponse(data, as_attachment=True, filename=name, content_type="text/csv")


def _document(request: HttpRequest, party: Party) -> Document:
    options = options_of(request)
    bundles = [
        replace(bundle_of(character, journal=False), record=record)
        for character, record in _named_roster(party).items()
    ]
    return party_document(party.name, bundles, options)


def _named_roster(party: Party) -> dict[Character, Record]:
    """Return the roster with characters and players named as the party's pages name them."""
    names, players = character_names(party), player_names(party)

    def named(character: Character, record: Record) -> Record:
        name, player = names[character.pk], players.get(character.owner_id, "")
        return replace(record, persona=replace(record.persona, name=name, player=player))

    return {character: named(character, record) for character, record in roster(party).items()}
