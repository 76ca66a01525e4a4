"""These are the routes of portraits, journals, imports, exports, retirement and the bin."""

from django.urls import URLPattern, URLResolver, include, path

from characters.views import transcribing
from characters.views.keeping import exports, imports, journal, lifecycle, portraits, updates

character = [
    path("bin/", lifecycle.move_to_bin, name="move_to_bin"),
    path("copy/", lifecycle.copy, name="copy"),
    path("delete/", lifecycle.delete_for_good, name="delete_for_good"),
    path("export/", exports.export, name="export"),
    path("file/", exports.character_file, name="character_file"),
    path("journal/", journal.journal, name="journal"),
    path("journal/<slug:entry_id>/", journal.edit, name="edit_jotting"),
    path("journal/<slug:entry_id>/delete/", journal.delete, name="delete_jotting"),
    path("journal/<slug:entry_id>/restore/", journal.restore, name="restore_jotting"),
    path("keep/", lifecycle.keep, name="keep"),
    path("markdown/", exports.markdown, name="markdown"),
    path("portrait/", portraits.portrait, name="portrait"),
    path("portrait/<slug:revision>.jpg", portraits.picture, name="portrait_picture"),
    path(
        "portrait/<slug:revision>/cropped.jpg",
        portraits.picture,
        {"whole": False},
        name="cropped_portrait",
    ),
    path("portrait/crop/", portraits.crop, name="crop_portrait"),
    path("portrait/remove/", portraits.remove, name="remove_portrait"),
    path("portrait/restore/", portraits.restore, name="restore_portrait"),
    path("recall/", lifecycle.recall, name="recall"),
    path("restore/", lifecycle.restore, name="restore_character"),
    path("retire/", lifecycle.retire, name="retire"),
    path("updates/<int:update_id>/undo/", updates.undo, name="undo_update"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("bin/", lifecycle.binned, name="bin"),
    path("characters/<slug:character_id>/", include(character)),
    path("export/", exports.everyone, name="export_all"),
    path("from-paper/", transcribing.from_paper, name="from_paper"),
    path("import/", imports.choose_file, name="import"),
    path("parties/<slug:party_id>/import/", imports.choose_file, name="party_import"),
    path("import/<uuid:upload_id>/", imports.look_over, name="import_preview"),
    path("import/<uuid:upload_id>/<int:place>/", updates.compare, name="import_changes"),
    path(
        "parties/<slug:party_id>/from-paper/", transcribing.from_paper_in, name="party_from_paper"
    ),
    path("retired/", lifecycle.retired, name="retired"),
    path("schemas/eda-character-1.json", exports.schema, name="character_schema"),
]
