from django.urls import URLPattern, URLResolver, include, path

from characters.views import polling
from characters.views.parties import founding, joining, members, screen

character = [
    path("hand-over/", members.hand_over, name="party_hand_over"),
    path("place/", members.place, name="party_place"),
    path("withdraw/", members.withdraw, name="party_withdraw"),
]

party: list[URLPattern | URLResolver] = [
    path("", screen.screen, name="party"),
    path("build/", joining.build, name="party_build"),
    path("characters/<slug:character_id>/", include(character)),
    path("delete/", founding.delete, name="party_delete"),
    path("invitation/", members.change_invite, name="party_invite"),
    path("join/", joining.join, name="party_join"),
    path("leave/", members.leave, name="party_leave"),
    path("members/", members.members, name="party_members"),
    path("members/<slug:member_id>/", members.member, name="party_member"),
    path("poll/", polling.party_poll, name="party_poll"),
    path("rename/", founding.rename, name="party_rename"),
    path("seat/", members.own_seat, name="party_seat"),
]

urlpatterns = [
    path("invite/<slug:secret>/", joining.invite, name="invite"),
    path("parties/", founding.parties, name="parties"),
    path("parties/<slug:party_id>/", include(party)),
]
