from django.urls import include, path

urlpatterns = [
    path("", include("eda_site.hosting.urls")),
    path("", include("characters.urls")),
    path("", include("characters.views.accounts.urls")),
]
