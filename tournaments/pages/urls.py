from django.urls import include, path

from tournaments.pages import entrants, lifecycle, papers, public, rounds

_one_tournament = [
    path("entrants", entrants.entrants_page),
    path("entrants/add", entrants.add),
    path("entrants/import", entrants.import_roster),
    path("entrants/change", entrants.change),
    path("entrants/withdraw-absent", entrants.withdraw_absent),
    path("pair", rounds.pair),
    path("room/<slug:what>", rounds.tell_room),
    path("rounds/<int:round>", rounds.round_page),
    path("rounds/<int:round>/release", rounds.release),
    path("rounds/<int:round>/seating", rounds.seating),
    path("rounds/<int:round>/tables/<int:table>", rounds.paper),
    path("rounds/<int:round>/print/<slug:paper>", papers.round_papers),
    path("cards", papers.cards),
    path("standings", lifecycle.standings),
    path("settings", lifecycle.settings),
    path("close", lifecycle.close),
    path("reopen", lifecycle.reopen),
]

app_name = "tournaments"
urlpatterns = [
    path("tournaments", lifecycle.index, name="index"),
    path("tournaments/new", lifecycle.new),
    path("tournaments/<slug:tournament>", rounds.round_page),
    path("tournaments/<slug:tournament>/", include(_one_tournament)),
    path("t/<slug:tournament>", public.public_page),
    path("t/<slug:tournament>/projector", public.projector),
    path("t/<slug:tournament>/rounds/<int:round>", public.past_round),
    path("t/<slug:tournament>/standings.csv", public.public_csv),
]
