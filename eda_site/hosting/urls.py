"""These routes are for monitors and crawlers."""

from django.urls import path

from eda_site.hosting import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("robots.txt", views.robots),
]
