from django.urls import include, path

from tournaments.api import entrants, rounds, tournaments

_one_tournament = [
    path("settings", tournaments.SettingsView.as_view()),
    path("closings", tournaments.ClosingsView.as_view()),
    path("reopenings", tournaments.ReopeningsView.as_view()),
    path("standings", tournaments.StandingsView.as_view()),
    path("standings.csv", tournaments.StandingsCsvView.as_view()),
    path("events", tournaments.EventsView.as_view()),
    path("export", tournaments.ExportView.as_view()),
    path("entrants", entrants.EntrantsView.as_view()),
    path("imports", entrants.ImportsView.as_view()),
    path("check-ins", entrants.CheckInsView.as_view()),
    path("withdrawals", entrants.WithdrawalsView.as_view()),
    path("returns", entrants.ReturnsView.as_view()),
    path("tokens", entrants.TokensView.as_view()),
    path("rounds", rounds.RoundsView.as_view()),
    path("rounds/<int:round>", rounds.RoundView.as_view()),
    path("rounds/<int:round>/release", rounds.ReleaseView.as_view()),
    path("rounds/<int:round>/moves", rounds.MovesView.as_view()),
    path("rounds/<int:round>/tables/<int:table>/results", rounds.ResultsView.as_view()),
    path("clocks", rounds.ClocksView.as_view()),
    path("extensions", rounds.ExtensionsView.as_view()),
    path("time-calls", rounds.TimeCallsView.as_view()),
    path("pauses", rounds.PausesView.as_view()),
    path("resumptions", rounds.ResumptionsView.as_view()),
    path("messages", rounds.MessagesView.as_view()),
]

urlpatterns = [
    path("tournaments/<slug:tournament>/", include(_one_tournament)),
    path("tournaments/<slug:tournament>", tournaments.OneTournamentView.as_view()),
    path("tournaments", tournaments.TournamentsView.as_view()),
]
