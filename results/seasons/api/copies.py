"""Starting a tournament from an earlier one."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from results.seasons import permissions
from results.seasons.services.copying import copy_tournament
from tournaments.selectors.documents import TournamentDocument, tournament_document
from tournaments.services.lifecycle import Title
from web.api.endpoints import ApiView, endpoint


class NewCopy(Struct, forbid_unknown_fields=True):
    """The new tournament joins the `seasons`, which are ids."""

    name: Title
    seasons: Annotated[tuple[Annotated[str, Meta(max_length=36)], ...], Meta(max_length=20)] = ()


class CopiesView(ApiView):
    @endpoint(permissions.MANAGE_SEASONS, status=201)
    def post(self, caller: Caller, body: NewCopy, tournament: str) -> TournamentDocument:
        """Start a tournament with this one's settings and roster."""
        copy = copy_tournament(caller.club, caller.actor, tournament, body.name, body.seasons)
        self.tag_version(copy.state.version)
        return tournament_document(copy)
