from django.urls import path

from results.ratings.pages import lists, marks, players, seeding

app_name = "ratings"
urlpatterns = [
    path("ratings", lists.ratings_page, name="list"),
    path("ratings/publish", lists.publish, name="publish"),
    path("r/<slug:club>", lists.public_list, name="public-list"),
    path("players/<slug:player>", players.player_page, name="player"),
    path("players/<slug:player>/start", players.correct_start, name="start"),
    path("games/<slug:game>/rated", marks.mark_game, name="mark-game"),
    path("tournaments/<slug:tournament>/rated", marks.mark_tournament, name="mark-tournament"),
    path("tournaments/<slug:tournament>/ratings", seeding.ratings_tab, name="tournament"),
    path("tournaments/<slug:tournament>/seed", seeding.seed, name="seed"),
]
