from django.urls import include, path

from kerflip_api import errors, health
from kerflip_api.demo import pages as demo
from kerflip_api.openapi import views as openapi

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("clubs.api.urls")),
    path("api/v1/", include("tournaments.api.urls")),
    path("api/v1/schema", openapi.schema),
    path("api/v1/docs", openapi.docs),
    path("", include("clubs.pages.urls")),
    path("", include("games.pages.urls")),
    path("", include("tournaments.pages.urls")),
    path("", include("referee.urls")),
    path("demo/<slug:secret>", demo.enter),
    path("demo/try/<slug:what>", demo.try_it),
    path("healthz", health.healthz),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
