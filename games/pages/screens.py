"""A player's seat, which is a client of the public API, and the spectator's screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import GameRow
from games.selectors.documents import game_document
from games.selectors.loading import load_for_public
from games.selectors.sheet import score_sheet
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
    loaded = load_for_public(row)
    context = {"game": game_document(loaded, None), "sheet": score_sheet(loaded.game, loaded.names)}
    return render(request, "games/watch.html", context)
