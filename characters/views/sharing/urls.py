"""These are the routes of share links."""

from django.urls import URLPattern, URLResolver, include, path

from characters.marrow.views import sharing as marrow
from characters.views.by_game import by_game
from characters.views.sharing import eda, links

shared = [
    path("", by_game(eda.page, marrow.page), name="shared"),
    path("explain/<str:key>/", eda.explain, name="shared_explain"),
    path("gear/<str:possession_id>/", eda.possession, name="shared_possession"),
    path("portrait.jpg", links.portrait, name="shared_portrait"),
    path("sheet.pdf", by_game(eda.pdf, marrow.pdf), name="shared_pdf"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("characters/<slug:character_id>/share/", links.share, name="share"),
    path("shared/<slug:secret>/", include(shared)),
]
