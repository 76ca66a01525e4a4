from django.urls import URLPattern, URLResolver, include, path

from characters.views.sharing import eda, links

shared = [
    path("", links.shared, name="shared"),
    path("explain/<str:key>/", eda.explain, name="shared_explain"),
    path("gear/<str:possession_id>/", eda.possession, name="shared_possession"),
    path("portrait.jpg", links.portrait, name="shared_portrait"),
    path("sheet.pdf", links.pdf, name="shared_pdf"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("characters/<slug:character_id>/share/", links.share, name="share"),
    path("shared/<slug:secret>/", include(shared)),
]
