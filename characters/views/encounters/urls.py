"""These are the routes of a party's encounters."""

from django.urls import URLPattern, URLResolver, include, path

from characters.views.encounters import groups, odds, playing, preparing

encounter = [
    path("", preparing.show, name="encounter"),
    path("add/", groups.add, name="encounter_add"),
    path("cards.pdf", playing.cards, name="encounter_cards"),
    path("copy/", preparing.copy, name="encounter_copy"),
    path("delete/", preparing.delete, name="encounter_delete"),
    path("edit/", preparing.edit, name="encounter_edit"),
    path("groups/<slug:group_id>/", groups.edit, name="encounter_group"),
    path("groups/<slug:group_id>/tap/", groups.tap, name="encounter_tap"),
    path("loot/", playing.drop_loot, name="encounter_loot"),
    path("odds/", odds.refresh, name="encounter_odds"),
    path("present/", preparing.set_present, name="encounter_present"),
    path("restore/", preparing.restore, name="encounter_restore"),
    path("start/", playing.start, name="encounter_start"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", preparing.encounter_list, name="party_encounters"),
    path("award/", playing.award, name="encounter_award"),
    path("<slug:encounter_id>/", include(encounter)),
]
