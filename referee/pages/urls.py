from django.urls import path

from referee.pages import audit, desk, game, wall

urlpatterns = [
    path("", desk.home),
    path("desk", desk.desk),
    path("desk/<slug:game>/<int:case>/rule", desk.rule),
    path("desk/<slug:game>/<int:case>/claim", desk.claim),
    path("tables", wall.wall),
    path("games/new", wall.new_game),
    path("games/<slug:game>", game.game_page),
    path("games/<slug:game>/orders/<slug:name>", game.order),
    path("games/<slug:game>/links/<int:seat>", game.new_link),
    path("audit", audit.trail),
    path("audit.csv", audit.trail_csv),
    path("audit/check", audit.check_log),
]
