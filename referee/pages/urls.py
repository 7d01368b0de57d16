from django.urls import path

from referee.pages import audit, desk, game, wall

app_name = "referee"
urlpatterns = [
    path("", wall.home, name="home"),
    path("desk", desk.desk, name="desk"),
    path("desk/<slug:game>/<int:case>/rule", desk.rule, name="rule"),
    path("desk/<slug:game>/<int:case>/claim", desk.claim, name="claim"),
    path("tables", wall.wall, name="wall"),
    path("games/new", wall.new_game, name="new-game"),
    path("games/<slug:game>", game.game_page, name="game"),
    path("games/<slug:game>/orders/<slug:name>", game.order, name="order"),
    path("games/<slug:game>/links/<int:seat>", game.new_link, name="new-link"),
    path("audit", audit.trail, name="audit"),
    path("audit.csv", audit.trail_csv, name="audit-csv"),
    path("audit/check", audit.check_log, name="check-log"),
]
