"""Saying whether a game or a tournament is rated."""

from msgspec import Struct

from clubs.callers import Caller
from games.selectors.loading import find_row
from results.ratings import permissions
from results.ratings.selectors.skills import is_rated
from results.ratings.services.choices import mark_game, mark_tournament
from tournaments.selectors.loading import find
from web.api.endpoints import ApiView, endpoint
from web.permissions import READ_CLUB


class RatedMark(Struct, forbid_unknown_fields=True):
    rated: bool


class GameMarksView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, game: str) -> RatedMark:
        """Get whether a game is marked as rated. A walkover or a disqualification may unrate it even so."""
        row = find_row(caller, game)
        return RatedMark(is_rated(row.pk, row.tournament))

    @endpoint(permissions.MANAGE_RATINGS, status=201)
    def post(self, caller: Caller, body: RatedMark, game: str) -> RatedMark:
        """Say whether a game is rated, before or after it is played. A casual game is not, until this says so."""
        mark_game(find_row(caller, game), caller.actor, body.rated)
        return body


class TournamentMarksView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, tournament: str) -> RatedMark:
        """Get whether a tournament is rated."""
        return RatedMark(is_rated(tournament=find(caller.club, tournament).id))

    @endpoint(permissions.MANAGE_RATINGS, status=201)
    def post(self, caller: Caller, body: RatedMark, tournament: str) -> RatedMark:
        """Say whether a tournament is rated. It is, until this says otherwise. A closed one keeps its certificate."""
        mark_tournament(find(caller.club, tournament).row, caller.actor, body.rated)
        return body
