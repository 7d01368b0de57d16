from django.urls import include, path

from kerflip_api import errors, health

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("clubs.api.urls")),
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("clubs.pages.urls")),
    path("", include("games.pages.urls")),
    path("", include("tournaments.pages.urls")),
    path("", include("referee.urls")),
    path("healthz", health.healthz),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
