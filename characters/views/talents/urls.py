"""These are the routes of talents, the planner and what to buy, under a character's address."""

from django.urls import path

from characters.views import worth
from characters.views.talents import planner, talent_map

urlpatterns = [
    path("talents/", talent_map.talent_map, name="talents"),
    path("talents/<str:slug>/", talent_map.talent, name="talent"),
    path("compare/", talent_map.compare, name="compare"),
    path("plan/", planner.plan, name="plan"),
    path("plan/goals/", planner.change_goals, name="goals"),
    path("plan/swap/<str:slug>/", planner.swap, name="swap"),
    path("what-to-buy/", worth.what_to_buy, name="what_to_buy"),
    path("worth/", worth.worth, name="worth"),
]
