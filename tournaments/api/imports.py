"""The route that enters a roster."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from tournaments import permissions
from tournaments.api.tournaments import TournamentView
from tournaments.forms.imports import RosterUpload
from tournaments.selectors.loading import find
from tournaments.services import entrants
from tournaments.services.matching import match_roster
from uploads.errors import Skipped
from web.api.endpoints import endpoint


class ImportQuery(Struct, forbid_unknown_fields=True):  # a misspelled preview must not import
    dry_run: Annotated[bool, Meta(description="Preview: answer 200, and enter nobody.")] = False


class ImportedEntrant(Struct):
    """`new` is false for someone who was entered already. A preview has no `id` for the others."""

    id: str | None
    name: str
    group: str
    line: int
    new: bool


class Imported(Struct):
    entrants: list[ImportedEntrant]
    skipped: tuple[Skipped, ...]
    columns: tuple[str, ...]
    warnings: tuple[str, ...]
    dry_run: bool


class ImportsView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, query: ImportQuery, body: RosterUpload, tournament: str) -> Imported:
        """Enter a roster. Importing the same file twice adds nobody."""
        if query.dry_run:
            matches = match_roster(find(caller.club, tournament), body.rows)
            found = [(match.entrant, match.entrant is None) for match in matches]
        else:
            found = [*entrants.enter_roster(self.sender(caller, tournament), body.rows)]
        roster = body.roster
        rows = [
            ImportedEntrant(key, row.name, row.group, row.line, new)
            for row, (key, new) in zip(roster.entrants, found, strict=True)
        ]
        return Imported(rows, roster.skipped, roster.columns, roster.warnings, query.dry_run)
