"""These addresses are Marrow's alone. It shares others with Eda, through `by_game`."""

from django.urls import URLPattern, URLResolver, include, path

from characters.marrow.views import play, printing, reference, steps
from rules.reference.volume import opened_by, search

character = [
    path("counters/<slug:gauge>/", play.move_gauge, name="marrow_gauge"),
    path("counters/undo/<uuid:key>/", play.undo_gauge, name="marrow_undo_gauge"),
    path("roll/<slug:kind>/<slug:slug>/", play.roll, name="marrow_roll"),
    path("rolls/<int:roll_id>/", play.amend_roll, name="marrow_amend_roll"),
    path("tap/", play.tap, name="marrow_tap"),
    path("steps/<slug:step>/", steps.step, name="marrow_step"),
]

rules = [
    path("", opened_by(reference.open_volume, reference.contents), name="marrow_rules"),
    path("search/", opened_by(reference.open_volume, search)),
    path("<slug:part>/", opened_by(reference.open_volume, reference.chapter)),
    path("<slug:part>/<slug:slug>/", opened_by(reference.open_volume, reference.article)),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("characters/<slug:character_id>/marrow/", include(character)),
    path("marrow/", steps.new, name="marrow_new"),
    path("marrow/blank-sheet.pdf", printing.blank_pdf, name="marrow_blank_pdf"),
    path("rules/marrow/", include(rules)),
    path("schemas/marrow-character-1.json", printing.schema, name="marrow_schema"),
]
