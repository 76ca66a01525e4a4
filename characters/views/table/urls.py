"""These are the routes of a party's table."""

from django.urls import URLPattern, URLResolver, include, path

from characters.forms import table as forms
from characters.forms import table_commands as commands
from characters.forms import table_enemies as enemies
from characters.views.table import adding, calls, combatants, fights, screen


def _form_route(route: str, form: type[forms.GmActionForm], name: str) -> URLPattern:
    return path(route, calls.ask, {"form_class": form}, name=name)


def _command_route(route: str, form: type[commands.CommandForm], name: str) -> URLPattern:
    return path(route, combatants.command, {"form_class": form}, name=name)


table = [
    path("", screen.table, name="party_table"),
    path("characters/<slug:character_id>/", combatants.fighter, name="table_fighter"),
    _form_route("clocks/<int:piece_id>/", forms.ClockForm, "table_clock"),
    _form_route("clocks/new/", forms.ClockForm, "table_new_clock"),
    path("combatants/<slug:who>/", combatants.combatant, name="table_combatant"),
    path("combatants/<slug:who>/act/", combatants.take_option, name="table_act"),
    path("combatants/<slug:who>/adjust/", combatants.adjust, name="table_adjust"),
    _command_route("combatants/<slug:who>/check/", commands.CombatantCheckForm, "table_check"),
    _command_route("combatants/<slug:who>/fall/", commands.FallForm, "table_fall"),
    _command_route("combatants/<slug:who>/fear/", commands.FearForm, "table_fear"),
    _command_route("combatants/<slug:who>/morale/", commands.MoraleForm, "table_morale"),
    _form_route("enemies/<int:piece_id>/", enemies.EnemyForm, "table_enemy"),
    path("enemies/<int:piece_id>/attack/", combatants.take_option, name="table_attack"),
    _command_route("enemies/<int:piece_id>/group/", commands.GroupAttackForm, "table_group"),
    _form_route("enemies/<int:piece_id>/hit/", enemies.EnemyHitForm, "table_wound"),
    path("enemies/<int:piece_id>/save/", adding.save, name="table_save_enemy"),
    path("enemies/bestiary/", adding.from_bestiary, name="table_bestiary"),
    path("enemies/new/", adding.typed, name="table_new_enemy"),
    _form_route("fight/", forms.FightForm, "table_fight"),
    path("fight/advance/", calls.advance, name="table_advance"),
    path("fight/award/", calls.award, name="table_award"),
    path("fight/end/", calls.end, name="table_end"),
    _form_route("fight/start/", forms.StartForm, "table_start"),
    path("fights/", fights.fights, name="table_fights"),
    path("fights/<int:line_id>/fight.json", fights.download, name="table_fight_file"),
    path("fights/fight.json", fights.download, name="table_latest_fight_file"),
    path("hits/", calls.nod, name="table_nod"),
    path("hits/<int:line_id>/", calls.land, name="table_land"),
    _command_route("hits/<int:line_id>/defend/", commands.DefendForm, "table_defend"),
    path("injury/", calls.roll_injury, name="table_injury"),
    path("kept/<int:piece_id>/", adding.typed, name="table_kept"),
    path("log/", screen.log, name="party_log"),
    path("pieces/<int:piece_id>/", calls.tap, name="table_tap"),
    _command_route("requests/<int:piece_id>/<slug:who>/", commands.AnswerForm, "table_answer"),
    _form_route("requests/new/", forms.RequestForm, "table_request"),
    _form_route("rest/", forms.PartyRestForm, "table_rest"),
    _form_route("roll/", forms.GmRollForm, "table_roll"),
    path("undo/", calls.undo, name="table_undo"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("parties/<slug:party_id>/table/", include(table))
]
