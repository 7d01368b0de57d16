"""The club's games, and starting a game."""

from itertools import zip_longest
from typing import Annotated, Any

from django.urls import reverse
from msgspec import UNSET, Meta, Struct, UnsetType

from clubs.callers import Caller
from clubs.players.identity import Named
from clubs.players.selectors import Merges
from games import permissions
from games.api.tokens import Tokens, tokens_of
from games.models import GameRow, SeatRow
from games.rules.equipment import Mode
from games.rules.state import Phase
from games.selectors.documents import GameDocument, game_document
from games.selectors.loading import find_row
from games.selectors.summaries import GameSummary, summaries
from games.services.creation import GameOptions, create_casual_game
from web.api.endpoints import ApiView, Page, endpoint, narrowed
from web.pagination import Before, Limit, next_url, paginate
from web.periods import Since, Until, period
from web.permissions import READ_CLUB

Id = Annotated[str, Meta(max_length=36)]


class NewGame(GameOptions, frozen=True):
    """Give the `players` by name, or their `player_ids`. Given both, a seat whose id is null goes by its name."""

    players: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=16)] | UnsetType = UNSET
    player_ids: Annotated[tuple[Id | None, ...], Meta(max_length=16)] = ()
    label: Annotated[
        str, Meta(max_length=200, description="Such as `Table 3`. One in use gains ` (2)`. A director can erase it.")
    ] = ""

    def __post_init__(self) -> None:
        if self.players is UNSET and not self.player_ids:
            raise ValueError("Give the `players` by name, or their `player_ids`")
        if self.players and self.player_ids and len(self.players) != len(self.player_ids):
            raise ValueError("`players` and `player_ids` each need one item for every seat")

    def seats(self) -> list[Named]:
        seats = zip_longest(self.players or (), self.player_ids)
        return [Named(name or "", id=player) for name, player in seats]


class CreatedGame(GameDocument):
    tokens: Tokens


class GamesQuery(Struct):
    phase: Phase | None = None
    mode: Mode | None = None
    running: bool | None = None
    player: Id | None = None
    tournament: Id | None = None
    since: Since | None = None
    until: Until | None = None
    before: Before | None = None
    limit: Limit = 100


def _add_tokens(view: ApiView, caller: Caller, answer: dict[str, Any]) -> None:
    answer["tokens"] = tokens_of(find_row(caller, answer["id"]))


class GamesView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: GamesQuery) -> Page[GameSummary]:
        """List the club's games, newest first. `since` and `until` go by when each started."""
        games = GameRow.objects.filter(club=caller.club).order_by("-number")
        games = narrowed(games, phase=query.phase, mode=query.mode, running=query.running, tournament=query.tournament)
        start, end = period(query.since, query.until)
        games = narrowed(games, created_at__gte=start, created_at__lt=end, number__lt=query.before)
        if query.player is not None:
            seats = SeatRow.objects.filter(player__in=Merges(caller.club).ids_of(query.player))
            games = games.filter(pk__in=seats.values("game"))
        rows, before = paginate(lambda count: games[:count], query.limit, lambda row: row.number)
        return Page(summaries(rows), next_url(self.request, before=before))

    @endpoint(permissions.START_GAMES, status=201, add_secrets=_add_tokens, answer=CreatedGame)
    def post(self, caller: Caller, body: NewGame) -> GameDocument:
        """Start a game."""
        loaded = create_casual_game(caller.club, caller.actor, body.seats(), body, body.label)
        self.headers["Location"] = reverse("games-api:game", args=[loaded.row.pk])
        self.tag_version(loaded.game.version)
        return game_document(loaded, caller.actor)
