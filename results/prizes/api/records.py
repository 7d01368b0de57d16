"""The club's records."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from results.prizes.selectors.records import ClubRecord, club_records
from web.api.endpoints import ApiView, Page, endpoint
from web.permissions import READ_CLUB


class RecordsQuery(Struct):
    tournaments_only: Annotated[bool, Meta(description="Leave out casual games.")] = False


class RecordsView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: RecordsQuery) -> Page[ClubRecord]:
        """List the club's records, each with its game."""
        return Page(club_records(caller.club, query.tournaments_only))
