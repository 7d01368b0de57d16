"""Routes for casual games alone: one from paper, and a link for spectators."""

from datetime import date
from typing import Annotated, Any

from django.urls import reverse
from msgspec import Meta, Struct

from clubs.callers import Caller
from clubs.players.identity import Named
from games import permissions
from games.rules.adjustments import LARGEST_ADJUSTMENT
from games.rules.equipment import MOST_CARDS
from games.selectors.documents import GameDocument, game_document
from games.selectors.loading import find_row
from games.services.paper import PaperSeat, enter_paper_game
from games.spectators import set_spectator_link, spectator_url
from web.api.endpoints import ApiView, endpoint


class CasualScore(Struct, forbid_unknown_fields=True):
    """Give a `name`, or a `player`'s id. `total` includes the cards' values; fewer `cards` wins among equal totals."""

    total: Annotated[int, Meta(ge=-LARGEST_ADJUSTMENT, le=LARGEST_ADJUSTMENT)]
    name: Annotated[str, Meta(max_length=200)] = ""
    player: Annotated[str, Meta(max_length=36)] | None = None
    cards: Annotated[int, Meta(ge=0, le=MOST_CARDS)] = 0


class NewPaperGame(Struct, forbid_unknown_fields=True):
    played_on: date
    scores: Annotated[list[CasualScore], Meta(max_length=16)]


class SpectatorChoice(Struct, forbid_unknown_fields=True):
    open: bool


class SpectatorLink(SpectatorChoice):
    """`url` is a page that needs no sign-in. It is null while no link is open."""

    url: str | None


class PaperGamesView(ApiView):
    @endpoint(permissions.ENTER_PAPER_GAMES, status=201)
    def post(self, caller: Caller, body: NewPaperGame) -> GameDocument:
        """Enter a finished casual game from its totals."""
        seats = [PaperSeat(Named(each.name, id=each.player), each.total, each.cards) for each in body.scores]
        loaded = enter_paper_game(caller.club, caller.actor, body.played_on, seats)
        self.headers["Location"] = reverse("games-api:game", args=[loaded.row.pk])
        self.tag_version(loaded.game.version)
        return game_document(loaded, caller.actor)


def _link(view: ApiView, caller: Caller, game: str) -> SpectatorLink:
    url = spectator_url(view.http_request, find_row(caller, game))
    return SpectatorLink(open=url is not None, url=url)


def _add_url(view: ApiView, caller: Caller, answer: dict[str, Any]) -> None:
    answer["url"] = _link(view, caller, view.kwargs["game"]).url


class SpectatorLinksView(ApiView):
    @endpoint(permissions.INVITE_SPECTATORS)
    def get(self, caller: Caller, game: str) -> SpectatorLink:
        """Get a casual game's link for spectators."""
        return _link(self, caller, game)

    @endpoint(permissions.INVITE_SPECTATORS, status=201, add_secrets=_add_url, answer=SpectatorLink)
    def post(self, caller: Caller, body: SpectatorChoice, game: str) -> SpectatorChoice:
        """Open a casual game's link for spectators, or revoke it for good."""
        set_spectator_link(find_row(caller, game), caller.actor, body.open)
        return body
