"""These routes serve the rules reference with a party's or a character's homebrew and switches."""

from django.http import HttpRequest
from django.urls import include, path, reverse

from characters import access
from characters.queries.parties import switches_of
from characters.queries.records import record_of
from rules.packs import pack_revision_of
from rules.reference.chapters import RulesInForce
from rules.reference.eda import Reference, reference_of
from rules.reference.urls import routes


def _of_party(request: HttpRequest, party_id: str) -> Reference:
    seat = access.party_read(request, party_id)
    party, pack_revision = seat.party, pack_revision_of(party_id)
    book = pack_revision.gm_rulebook() if seat.is_gm else pack_revision.rulebook()
    pack = pack_revision.pack if seat.is_gm else pack_revision.pack.public
    return reference_of(
        RulesInForce(book, switches_of(party)),
        reverse("party_reference", args=[party.pk]),
        hidden=pack.hidden,
        run_party=party.pk if seat.is_gm else "",
        holder=str(party),
        holder_at=reverse("party", args=[party.pk]),
        absence=lambda: access.Gone("That is neither in the book nor in this party's homebrew."),
    )


def _of_character(request: HttpRequest, character_id: str) -> Reference:
    character = access.character_read(request, character_id)
    build = record_of(character).build
    return reference_of(
        RulesInForce(build.book, build.options),
        reverse("character_reference", args=[character.pk]),
        hidden=pack_revision_of(character.party_id).pack.public.hidden,
        holder=str(character),
        holder_at=reverse("sheet", args=[character.pk]),
        absence=lambda: access.Gone(
            "That is not in this character's rules, or no longer is. "
            "Whoever leaves a party keeps only the homebrew that they have."
        ),
    )


urlpatterns = [
    path("parties/<slug:party_id>/rules/", include(routes(_of_party, "party_reference"))),
    path(
        "characters/<slug:character_id>/rules/",
        include(routes(_of_character, "character_reference")),
    ),
]
