"""These are the routes of a party's table."""

from django.urls import URLPattern, URLResolver, include, path

from characters.forms import table as forms
from characters.views.table import calls, screen


def _form_route(route: str, form: type[forms.GmActionForm], name: str) -> URLPattern:
    return path(route, calls.ask, {"form_class": form}, name=name)


table = [
    path("", screen.table, name="party_table"),
    path("characters/<slug:character_id>/", calls.fighter, name="table_fighter"),
    _form_route("clocks/<int:piece_id>/", forms.ClockForm, "table_clock"),
    _form_route("clocks/new/", forms.ClockForm, "table_new_clock"),
    _form_route("enemies/<int:piece_id>/", forms.EnemyForm, "table_enemy"),
    _form_route("enemies/<int:piece_id>/attack/", forms.EnemyAttackForm, "table_attack"),
    _form_route("enemies/<int:piece_id>/hit/", forms.EnemyHitForm, "table_wound"),
    _form_route("enemies/new/", forms.NewEnemyForm, "table_new_enemy"),
    _form_route("fight/", forms.FightForm, "table_fight"),
    path("fight/advance/", calls.advance, name="table_advance"),
    path("fight/award/", calls.award, name="table_award"),
    path("fight/end/", calls.end, name="table_end"),
    _form_route("fight/start/", forms.StartForm, "table_start"),
    path("hits/<int:line_id>/", calls.land, name="table_land"),
    path("injury/", calls.roll_injury, name="table_injury"),
    _form_route("kept/<int:piece_id>/", forms.NewEnemyForm, "table_kept"),
    path("log/", screen.log, name="party_log"),
    path("pieces/<int:piece_id>/", calls.tap, name="table_tap"),
    _form_route("rest/", forms.PartyRestForm, "table_rest"),
    _form_route("roll/", forms.GmRollForm, "table_roll"),
    path("undo/", calls.undo, name="table_undo"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("parties/<slug:party_id>/table/", include(table))
]
