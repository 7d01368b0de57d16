"""The club's games and open cases, and starting a game."""

from typing import Annotated, Any

from django.urls import reverse
from msgspec import Meta, Struct

from clubs.callers import Caller
from eventlog.facts import stamp
from games import permissions
from games.api.tokens import Tokens, tokens_of
from games.models import CaseRow, GameRow
from games.rules.equipment import Mode
from games.rules.events import CaseKind
from games.rules.state import Phase
from games.selectors.documents import CaseDocument, GameDocument, game_document
from games.selectors.loading import find_row
from games.selectors.summaries import GameSummary, summaries
from games.services.creation import GameOptions, create_casual_game
from web.api.endpoints import ApiView, Page, endpoint, narrowed, next_url
from web.permissions import READ_CLUB

Id = Annotated[str, Meta(max_length=36)]
Limit = Annotated[int, Meta(ge=1, le=500)]


class NewGame(GameOptions, frozen=True):
    players: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=16)]
    label: Annotated[str, Meta(max_length=200, description="Such as `Table 3`. Kept in the log for good.")] = ""


class CreatedGame(GameDocument):
    tokens: Tokens


class GamesQuery(Struct):
    phase: Phase | None = None
    mode: Mode | None = None
    running: bool | None = None
    player: Id | None = None
    tournament: Id | None = None
    before: Annotated[int, Meta(ge=0, le=2**53, description="The cursor, as `next` gives it.")] | None = None
    limit: Limit = 100


def _add_tokens(view: ApiView, caller: Caller, answer: dict[str, Any]) -> None:
    answer["tokens"] = tokens_of(find_row(caller, answer["id"]))


class GamesView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: GamesQuery) -> Page[GameSummary]:
        """List the club's games, newest first."""
        games = GameRow.objects.filter(club=caller.club).order_by("-number")
        games = narrowed(games, phase=query.phase, mode=query.mode, running=query.running, tournament=query.tournament)
        games = narrowed(games, seats__player=query.player, number__lt=query.before)
        rows = list(games[: query.limit + 1])
        more = next_url(self.request, before=rows[-2].number) if len(rows) > query.limit else None
        return Page(summaries(rows[: query.limit]), more)

    @endpoint(permissions.START_GAMES, status=201, add_secrets=_add_tokens, answer=CreatedGame)
    def post(self, caller: Caller, body: NewGame) -> GameDocument:
        """Start a game."""
        loaded = create_casual_game(caller.club, caller.actor, body.players, body, body.label)
        self.headers["Location"] = reverse("games-api:game", args=[loaded.row.pk])
        self.tag_version(loaded.game.version)
        return game_document(loaded, caller.actor)


class CasesQuery(Struct):
    kind: CaseKind | None = None
    game: Id | None = None
    tournament: Id | None = None


class OpenCase(CaseDocument):
    game: str
    label: str


def _open_case(row: Any) -> OpenCase:
    opened_at = stamp(row.opened_at)
    return OpenCase(row.number, row.kind, row.seats, row.options, row.note, opened_at, row.game_id, row.game.label)


class CasesView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: CasesQuery) -> Page[OpenCase]:
        """List the club's open cases, oldest first, all on one page."""
        cases = CaseRow.objects.filter(club=caller.club).select_related("game").order_by("opened_at", "number")
        cases = narrowed(cases, kind=query.kind, game=query.game, game__tournament=query.tournament)
        return Page([_open_case(row) for row in cases])
