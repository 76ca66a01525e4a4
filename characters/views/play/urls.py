"""These are the routes of the Play tab and the installed app."""

from django.urls import URLPattern, URLResolver, include, path

from characters.marrow.views import offline as marrow
from characters.views.by_game import by_game
from characters.views.play import companions, moves, offline, tab, turn

play = [
    path("", tab.play_tab, name="play"),
    path("actions/", turn.actions, name="all_actions"),
    path("afflictions/", tab.afflictions, name="afflictions"),
    path("auras/", turn.auras, name="auras"),
    path("companions/<int:piece_id>/", companions.actions, name="companion"),
    path("companions/<int:piece_id>/<str:key>/", companions.act, name="companion_act"),
    path("hit/", moves.hit, name="take_hit"),
    path("hit/<int:line_id>/", moves.enemy_hit, name="take_enemy_hit"),
    path("log/", tab.log, name="play_log"),
    path("rest/", moves.rest, name="rest"),
    path("roll/<str:key>/", moves.roll, name="roll"),
    path("set/<slug:pool>/", moves.set_pool, name="set_pool"),
    path("tap/", moves.tap, name="tap"),
    path("turn/", turn.turn, name="turn"),
    path("undo/", moves.undo, name="undo_move"),
    path("untrained/", tab.untrained, name="untrained"),
    path("wait/", turn.wait, name="wait"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path(
        "characters/<slug:character_id>/offline/",
        by_game(offline.sheet_copy, marrow.sheet_copy),
        name="offline_sheet",
    ),
    path("characters/<slug:character_id>/play/", include(play)),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("offline/", offline.index, name="offline"),
    path("offline/copies.json", offline.copies, name="offline_copies"),
    path("offline/rules/", offline.rules_copy, name="offline_rules"),
    path("offline/rules/marrow/", marrow.rules_copy, name="marrow_offline_rules"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
]
