"""This module is the root URL configuration."""

from django.urls import include, path

urlpatterns = [
    path("", include("eda_site.hosting.urls")),
    path("", include("characters.urls")),
    path("rules/", include("rules.reference.urls")),
]

handler400 = "eda_site.hosting.outages.bad_request"
handler500 = "eda_site.hosting.outages.server_error"
