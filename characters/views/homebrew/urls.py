"""These are the routes of a party's homebrew pages."""

from django.urls import include, path

from characters.views.homebrew import entries, packs, writing

homebrew = [
    path("", entries.homebrew, name="homebrew"),
    path("copy/<slug:kind>/", writing.choose_original, name="homebrew_copy"),
    path("hide/<slug:kind>/", entries.hide, name="homebrew_hide"),
    path("import/", packs.choose_file, name="pack_import"),
    path("import/<uuid:upload_id>/", packs.preview_import, name="pack_preview"),
    path("new/<slug:kind>/", writing.new, name="homebrew_new"),
    path("own/<slug:kind>/<slug:slug>/", writing.edit, name="homebrew_edit"),
    path("own/<slug:kind>/<slug:slug>/retire/", entries.retire, name="homebrew_retire"),
    path("pack.json", packs.export, name="pack_export"),
]

urlpatterns = [path("parties/<slug:party_id>/homebrew/", include(homebrew))]
