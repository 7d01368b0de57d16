from django.urls import include, path

from games.api import commands, exports, lists, reading, tokens
from games.rules.commands import COMMANDS

_one_game = [
    *(path(name, commands.view_for(command).as_view()) for name, command in COMMANDS.items()),
    path("batches", commands.BatchView.as_view()),
    path("corrections", commands.CorrectionView.as_view()),
    path("events", reading.EventsView.as_view()),
    path("sheet", reading.SheetView.as_view()),
    path("export", exports.ExportView.as_view()),
    path("tokens", tokens.TokensView.as_view()),
]

urlpatterns = [
    path("games/<slug:game>/", include(_one_game)),
    path("games/<slug:game>", reading.GameView.as_view()),
    path("games", lists.GamesView.as_view()),
    path("cases", lists.CasesView.as_view()),
    path("link", tokens.LinkView.as_view()),
]
