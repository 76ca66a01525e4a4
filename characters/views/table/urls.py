from django.urls import URLPattern, URLResolver, include, path

from characters.forms import table as forms
from characters.views.table import calls, screen


def _asked(route: str, form: type[forms.CallForm], name: str) -> URLPattern:
    return path(route, calls.ask, {"form_class": form}, name=name)


table = [
    path("", screen.table, name="party_table"),
    path("characters/<slug:character_id>/", calls.fighter, name="table_fighter"),
    _asked("clocks/<int:piece_id>/", forms.ClockForm, "table_clock"),
    _asked("clocks/new/", forms.ClockForm, "table_new_clock"),
    _asked("enemies/<int:piece_id>/", forms.EnemyForm, "table_enemy"),
    _asked("enemies/<int:piece_id>/attack/", forms.OnslaughtForm, "table_attack"),
    _asked("enemies/<int:piece_id>/hit/", forms.WoundForm, "table_wound"),
    _asked("enemies/new/", forms.NewEnemyForm, "table_new_enemy"),
    _asked("fight/", forms.FightForm, "table_fight"),
    path("fight/advance/", calls.advance, name="table_advance"),
    path("fight/award/", calls.award, name="table_award"),
    path("fight/end/", calls.end, name="table_end"),
    _asked("fight/start/", forms.StartForm, "table_start"),
    path("hits/<int:line_id>/", calls.land, name="table_land"),
    path("injury/", calls.roll_injury, name="table_injury"),
    _asked("kept/<int:piece_id>/", forms.NewEnemyForm, "table_kept"),
    path("log/", screen.log, name="party_log"),
    path("pieces/<int:piece_id>/", calls.tap, name="table_tap"),
    _asked("rest/", forms.PartyRestForm, "table_rest"),
    _asked("roll/", forms.GmRollForm, "table_roll"),
    path("undo/", calls.undo, name="table_undo"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("parties/<slug:party_id>/table/", include(table))
]
