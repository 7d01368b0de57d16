from django.urls import path

from results.ratings.api import lists, marks, players, seedings

app_name = "ratings-api"
urlpatterns = [
    path("ratings", lists.RatingsView.as_view(), name="ratings"),
    path("ratings/publications", lists.PublicationsView.as_view(), name="publications"),
    path("players/<slug:player>/games", players.PlayerGamesView.as_view(), name="player-games"),
    path("players/<slug:player>/record", players.RecordView.as_view(), name="record"),
    path("players/<slug:player>/starting-ratings", players.StartingRatingsView.as_view(), name="starting-ratings"),
    path("games/<slug:game>/rated-marks", marks.GameMarksView.as_view(), name="game-marks"),
    path("tournaments/<slug:tournament>/rated-marks", marks.TournamentMarksView.as_view(), name="tournament-marks"),
    path("tournaments/<slug:tournament>/seedings", seedings.SeedingsView.as_view(), name="seedings"),
]
