"""Erasing everyone who has not played since a date."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from office import permissions
from office.lapsed_players import LapsedPlayer, erase_lapsed, lapsed_players, preview_mark, usual_date
from web.api.endpoints import ApiView, endpoint


class LapsedQuery(Struct):
    since: Annotated[date | None, Meta(description="A day in UTC. By default, two years ago.")] = None


class Lapsed(Struct):
    """An erasure needs this `preview`."""

    since: date
    players: list[LapsedPlayer]
    preview: str


class EraseLapsed(Struct, forbid_unknown_fields=True):
    since: date
    preview: Annotated[str, Meta(max_length=64)]


class ErasedPlayers(Struct):
    erased: list[str]


class LapsedPlayersView(ApiView):
    @endpoint(permissions.ERASE_NAMES)
    def get(self, caller: Caller, query: LapsedQuery) -> Lapsed:
        """List the players who have not played since a date."""
        since = query.since or usual_date()
        players = lapsed_players(caller.club, since)
        return Lapsed(since, players, preview_mark(players))


class LapsedErasuresView(ApiView):
    @endpoint(permissions.ERASE_NAMES, status=201)
    def post(self, caller: Caller, body: EraseLapsed) -> ErasedPlayers:
        """Erase the names of all who have not played since a date. It is refused if they differ from the preview."""
        return ErasedPlayers(erase_lapsed(caller.club, caller.actor, body.since, body.preview))
