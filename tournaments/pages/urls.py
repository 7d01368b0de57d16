from django.urls import include, path

from tournaments.pages import (
    entrant,
    entrants,
    imports,
    lifecycle,
    papers,
    protests,
    public,
    room,
    rounds,
    standings,
    tables,
)

_one_tournament = [
    path("entrants", entrants.entrants_page, name="entrants"),
    path("entrants/add", entrants.add, name="add-entrant"),
    path("entrants/import", imports.import_roster, name="import"),
    path("entrants/change", entrants.change, name="attendance"),
    path("entrants/withdraw-absent", entrants.withdraw_absent, name="withdraw-absent"),
    path("entrants/<slug:entrant>", entrant.entrant_page, name="entrant"),
    path("entrants/<slug:entrant>/remove", entrant.remove, name="remove-entrant"),
    path("entrants/<slug:entrant>/points", entrant.adjust_points, name="adjust-points"),
    path("entrants/<slug:entrant>/disqualify", entrant.disqualify, name="disqualify"),
    path("entrants/<slug:entrant>/reinstate", entrant.reinstate, name="reinstate"),
    path("pair", rounds.pair, name="pair"),
    path("decide-tie", rounds.decide_tie, name="decide-tie"),
    path("room/clock", room.start_clock, name="start-clock"),
    path("room/extension", room.extend_clock, name="extend-clock"),
    path("room/time", room.call_time, name="call-time"),
    path("room/pause", room.pause, name="pause"),
    path("room/resumption", room.resume, name="resume"),
    path("room/message", room.post_message, name="message"),
    path("room/take-down", room.take_down_message, name="take-down"),
    path("rounds/<int:round>", rounds.round_page, name="round"),
    path("rounds/<int:round>/release", rounds.release, name="release"),
    path("rounds/<int:round>/take-back", rounds.take_back, name="take-back"),
    path("rounds/<int:round>/seating", tables.seating, name="seating"),
    path("rounds/<int:round>/tables/<int:table>", tables.paper, name="paper"),
    path("rounds/<int:round>/tables/<int:table>/again", tables.play_again, name="play-again"),
    path("rounds/<int:round>/print/<slug:paper>", papers.round_papers, name="print"),
    path("protests", protests.protests_page, name="protests"),
    path("protests/<int:protest>/reject", protests.reject, name="reject-protest"),
    path("protests/<int:protest>/reverse", protests.reverse, name="reverse-decision"),
    path("decisions/<int:decision>", protests.decision_page, name="decision"),
    path("decisions/<int:decision>/protest", protests.lodge, name="lodge-protest"),
    path("cards", papers.table_codes, name="cards"),
    path("standings", standings.standings_page, name="standings"),
    path("settings", lifecycle.settings, name="settings"),
    path("close", lifecycle.close, name="close"),
    path("reopen", lifecycle.reopen, name="reopen"),
]

_for_the_room = [
    path("projector", public.projector, name="projector"),
    path("rounds/<int:round>", public.past_round, name="public-round"),
    path("players/<slug:entrant>", public.player_page, name="public-player"),
    path("me/<slug:entrant>", public.remember, name="remember"),
    path("me", public.remember, name="forget"),
    path("standings.csv", public.public_csv, name="public-csv"),
]

app_name = "tournaments"
urlpatterns = [
    path("tournaments", lifecycle.index, name="index"),
    path("tournaments/new", lifecycle.new, name="new"),
    path("tournaments/<slug:tournament>", rounds.round_page, name="rounds"),
    path("tournaments/<slug:tournament>/", include(_one_tournament)),
    path("t/<slug:tournament>", public.public_page, name="public"),
    path("t/<slug:tournament>/", include(_for_the_room)),
]
