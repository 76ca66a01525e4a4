"""These are the routes of downtime, treatment, death and succession."""

from django.urls import include, path

from characters.views.care import death, downtime, treatment

character = [
    path("downtime/", downtime.downtime, name="downtime"),
    path("expose/", treatment.expose, name="expose"),
    path("fate/", death.fate, name="fate"),
    path("succession/", death.succession, name="succession"),
    path("succession/undo/", death.undo, name="undo_succession"),
    path("treat/", treatment.treat, name="treat"),
]

urlpatterns = [
    path("characters/<slug:character_id>/", include(character)),
    path("parties/<slug:party_id>/downtime/", downtime.party_downtime, name="party_downtime"),
]
