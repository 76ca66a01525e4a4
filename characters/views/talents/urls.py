"""These are the routes of the talent map and the planner, under a character's address."""

from django.urls import path

from characters.views.talents import planner, talent_map

urlpatterns = [
    path("talents/", talent_map.talent_map, name="talents"),
    path("talents/<str:slug>/", talent_map.talent, name="talent"),
    path("compare/", talent_map.compare, name="compare"),
    path("plan/", planner.plan, name="plan"),
    path("plan/goals/", planner.change_goals, name="goals"),
    path("plan/swap/<str:slug>/", planner.swap, name="swap"),
]
