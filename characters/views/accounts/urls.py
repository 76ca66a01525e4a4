from django.urls import path

from characters.views.accounts import signing_in

urlpatterns = [
    path("link/<slug:secret>/", signing_in.link, name="link"),
]
