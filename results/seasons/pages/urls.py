from django.urls import path

from results.seasons.pages import public, staff

app_name = "seasons"
urlpatterns = [
    path("seasons", staff.index, name="index"),
    path("seasons/new", staff.new, name="new"),
    path("seasons/<slug:season>", staff.season_page, name="season"),
    path("seasons/<slug:season>/settings", staff.settings_page, name="settings"),
    path("seasons/<slug:season>/remove", staff.remove, name="remove"),
    path("s/<slug:season>", public.public_page, name="public"),
    path("s/<slug:season>/standings.csv", public.public_csv, name="csv"),
    path("tournaments/<slug:tournament>/copy", staff.copy_page, name="copy"),
]
