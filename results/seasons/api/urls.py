from django.urls import path

from results.seasons.api import public, seasons

app_name = "seasons-api"
urlpatterns = [
    path("seasons", seasons.SeasonsView.as_view(), name="seasons"),
    path("seasons/<slug:season>", seasons.SeasonView.as_view(), name="season"),
    path("seasons/<slug:season>/settings", seasons.SeasonSettingsView.as_view(), name="settings"),
    path("seasons/<slug:season>/removals", seasons.SeasonRemovalsView.as_view(), name="removals"),
    path("seasons/<slug:season>/standings", seasons.SeasonStandingsView.as_view(), name="standings"),
    path("seasons/<slug:season>/standings.csv", seasons.SeasonCsvView.as_view(), name="csv"),
    path("public/seasons/<slug:season>", public.PublicSeasonView.as_view(), name="public"),
    path("tournaments/<slug:tournament>/copies", seasons.CopiesView.as_view(), name="copies"),
]
