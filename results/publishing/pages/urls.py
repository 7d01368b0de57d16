from django.urls import path

from results.publishing.pages import names, publishing

app_name = "publishing"
urlpatterns = [
    path("tournaments/<slug:tournament>/publish", publishing.tournament_tab, name="tournament"),
    path("tournaments/<slug:tournament>/privacy", publishing.set_privacy, name="privacy"),
    path("tournaments/<slug:tournament>/who-is-who", names.who_is_who, name="who-is-who"),
    path("public-names", names.question, name="names"),
    path("seasons/<slug:season>/publish", publishing.season_page, name="season"),
    path("ratings/files", publishing.ratings_page, name="ratings"),
]
