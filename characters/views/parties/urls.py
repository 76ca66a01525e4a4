"""These are the addresses of a party's pages."""

from django.urls import URLPattern, URLResolver, include, path

from characters.marrow.views import party as marrow
from characters.views import concepts, quick_start
from characters.views.by_game import by_game
from characters.views.parties import (
    awards,
    binning,
    founding,
    game_sessions,
    house_rules,
    joining,
    members,
    printing,
    review,
    screen,
    services,
    sharing,
    stash,
)

character = [
    path("adjust/", awards.exception, {"kind": "adjust"}, name="party_adjust"),
    path("approve/", review.approve, name="party_approve"),
    path("grant/", awards.exception, {"kind": "grant"}, name="party_grant"),
    path("hand-over/", members.hand_over, name="party_hand_over"),
    path("journal/", screen.journal, name="party_journal"),
    path("note/", review.note, name="party_character_note"),
    path("place/", members.place, name="party_place"),
    path("send-back/", review.send_back, name="party_send_back"),
    path("withdraw/", members.withdraw, name="party_withdraw"),
]

session = [
    path("", game_sessions.show, name="party_session"),
    path("award/", game_sessions.award, name="session_award"),
    path("edit/", game_sessions.edit, name="session_edit"),
    path("end/", game_sessions.end, name="session_end"),
    path("recap.pdf", game_sessions.pdf, name="session_pdf"),
    path("text/", game_sessions.as_text, name="session_text"),
    path("undo-end/", game_sessions.undo_end, name="session_undo_end"),
    path("undo-start/", game_sessions.undo_start, name="session_undo_start"),
]

party: list[URLPattern | URLResolver] = [
    path("", by_game(screen.screen, marrow.screen), name="party"),
    path("awards/", awards.awards, name="party_awards"),
    path("awards/<uuid:key>/undo/", awards.undo, name="party_undo_award"),
    path("awards/own/", awards.own_awards, name="party_own_awards"),
    path("build/", by_game(joining.build, marrow.build), name="party_build"),
    path("characters/<slug:character_id>/", include(character)),
    path("concepts/", concepts.concept_list, name="party_concepts"),
    path("concepts/<slug:slug>/", concepts.concept, name="party_concept"),
    path("delete/", binning.move_to_bin, name="party_delete"),
    path("delete-for-good/", binning.delete_for_good, name="party_delete_for_good"),
    path("encounters/", include("characters.views.encounters.urls")),
    path("house-rules/", house_rules.party_rules, name="party_rules"),
    path("invitation/", members.change_invite, name="party_invite"),
    path("join/", by_game(joining.join, marrow.join), name="party_join"),
    path("leave/", members.leave, name="party_leave"),
    path("members/", members.members, name="party_members"),
    path("members/<slug:member_id>/", members.member, name="party_member"),
    path("more/", founding.more, name="party_more"),
    path("notes/", review.notes, name="party_notes"),
    path("notes/edit/", review.note, name="party_note"),
    path("notes/panel/", review.notes_panel, name="party_notes_panel"),
    path("party.csv", printing.table, name="party_csv"),
    path("party.pdf", by_game(printing.pdf, marrow.pdf), name="party_pdf"),
    path("print/", by_game(printing.print_page, marrow.print_page), name="party_print"),
    path(
        "print/progress/", by_game(printing.progress, marrow.progress), name="party_print_progress"
    ),
    path("quick-start/", quick_start.quick_start_in, name="party_quick_start"),
    path("ready-made/<slug:heritage>/", quick_start.ready_made_in, name="party_ready_made"),
    path("rename/", founding.rename, name="party_rename"),
    path("restore/", binning.restore, name="party_restore"),
    path("review/", review.review, name="party_review"),
    path("seat/", members.own_seat, name="party_seat"),
    path("sessions/", game_sessions.show, name="party_sessions"),
    path("sessions/start/", game_sessions.start, name="session_start"),
    path("sessions/<slug:session_id>/", include(session)),
    path("stash/", stash.stash, name="party_stash"),
    path("stash/<uuid:key>/undo/", stash.undo, name="party_undo_transfer"),
    path("stash/claim/", stash.claim, name="party_claim"),
    path("stash/claim-one/", stash.claim_one, name="party_claim_one"),
    path("stash/loot/", stash.loot, name="party_loot"),
    path("stash/put-in/", stash.put_in, name="party_put_in"),
    path("stash/spend/", stash.spend, name="party_spend"),
    path("stash/split/", stash.split, name="party_split"),
]

own_character = [
    path("give/", sharing.give, name="give"),
    path("house-rules/", house_rules.own_rules, name="house_rules"),
    path("pay/<slug:slug>/", services.pay, name="pay"),
    path("share-journal/", sharing.share_journal, name="share_journal"),
]

urlpatterns = [
    path("characters/<slug:character_id>/", include(own_character)),
    path("invite/<slug:secret>/", joining.invite, name="invite"),
    path("parties/", founding.parties, name="parties"),
    path("parties/<slug:party_id>/", include(party)),
    path("sample-party/", founding.sample, name="sample_party"),
]
