"""A player's seat, which is a client of the public API, and the spectator's screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from eventlog.refusals import Missing
from games.models import GameRow
from games.selectors.documents import game_document
from games.selectors.loading import load_for_public
from games.selectors.sheet import score_sheet
from games.spectators import opens
from web.pages import check_viewer


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    return render(request, "games/seat.html")


@require_safe
def watch(request: HttpRequest, game: str) -> HttpResponse:
    """For the club's own people, and for anyone if the game's tournament is public. It shows no free text."""
    row = GameRow.objects.filter(pk=game).first()
    check_viewer(request, row.club_id if row else None, public=bool(row and row.notice and row.notice["public"]))
    assert row is not None
    return _render_game(request, row)


@require_safe
def spectate(request: HttpRequest, game: str, secret: str) -> HttpResponse:
    """A casual game, for whoever has its link. The club's name stands in for the label, which may name a player."""
    row = GameRow.objects.filter(pk=game).first()
    if row is None or not opens(row, secret):
        raise Missing("unknown_game", "This link has been revoked, or was never made.")
    return _render_game(request, row, label=row.club.name)


def _render_game(request: HttpRequest, row: GameRow, label: str | None = None) -> HttpResponse:
    loaded = load_for_public(row)
    document = game_document(loaded, None)
    shown = replace(document, label=label or document.label)
    return render(request, "games/watch.html", {"game": shown, "sheet": score_sheet(loaded.game, loaded.names)})
