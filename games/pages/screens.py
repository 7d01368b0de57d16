"""A player's seat, which is a client of the public API, and the spectator's screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from eventlog.refusals import Missing
from eventlog.texts import is_typed
from games.models import GameRow
from games.selectors.public import ShownGame, shown_game
from games.spectators import opens
from web.pages import check_viewer


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    return render(request, "games/seat.html")


@require_safe
def watch(request: HttpRequest, game: str) -> HttpResponse:
    """For the club's own people, and for anyone if the game's tournament is public."""
    row = GameRow.objects.filter(pk=game).first()
    public = bool(row and row.notice and row.notice["public"])
    check_viewer(request, row.club_id if row else None, public)
    assert row is not None
    shown = shown_game(row, staff_only=not public)
    hides_a_name = shown.ids != list(row.players)
    return _render_game(request, shown, label=row.club.name if hides_a_name and is_typed(row.label) else None)


@require_safe
def spectate(request: HttpRequest, game: str, secret: str) -> HttpResponse:
    """A casual game, for whoever has its link. The club's name stands in for the label, which may name a player."""
    row = GameRow.objects.filter(pk=game).first()
    if row is None or not opens(row, secret):
        raise Missing("unknown_game", "This link has been revoked, or was never made.")
    return _render_game(request, shown_game(row), label=row.club.name)


def _render_game(request: HttpRequest, game: ShownGame, label: str | None = None) -> HttpResponse:
    document = game.document()
    shown = replace(document, label=label or document.label)
    return render(request, "games/watch.html", {"game": shown, "sheet": game.sheet()})
