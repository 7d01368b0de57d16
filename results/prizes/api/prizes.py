"""A tournament's prizes and categories, and the club's records."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from results.prizes import permissions, services
from results.prizes.rules.events import Prize
from results.prizes.selectors.awards import AwardDocument, award_documents
from results.prizes.selectors.lists import prize_list
from results.prizes.selectors.records import ClubRecord, club_records
from results.prizes.services import Category, PrizeChanges
from tournaments.api.tournaments import TournamentView
from tournaments.selectors.loading import LoadedTournament, find
from tournaments.selectors.naming import staff_names
from tournaments.services.editing import Sender
from web.api.endpoints import ApiView, Page, endpoint
from web.permissions import READ_CLUB


class PrizesDocument(Struct):
    """`prizes` is the list as given, and `version` is the list's own. `awards` can change until it is `final`."""

    version: int
    prizes: tuple[Prize, ...]
    several: bool
    final: bool
    awards: list[AwardDocument]


class PrizesView(TournamentView):
    @endpoint(permissions.READ_PRIZES)
    def get(self, caller: Caller, tournament: str) -> PrizesDocument:
        """Read a tournament's prizes, and who wins each."""
        return self._prizes(find(caller.club, tournament))

    @endpoint(permissions.LIST_PRIZES, status=201)
    def post(self, caller: Caller, body: PrizeChanges, tournament: str) -> PrizesDocument:
        """List a tournament's prizes. A closed one stays closed, with its signed hash."""
        services.list_prizes(self.sender(caller, tournament), body)
        return self._prizes(find(caller.club, tournament))

    def _prizes(self, tournament: LoadedTournament) -> PrizesDocument:
        listed = prize_list(tournament.club, tournament.id)
        self.tag_version(listed.version)
        awards = award_documents(tournament, staff_names(tournament))
        return PrizesDocument(listed.version, listed.prizes, listed.several, tournament.state.closed, awards)


def _categories(tournament: LoadedTournament) -> Page[Category]:
    listed = prize_list(tournament.club, tournament.id)
    return Page([Category(name, tuple(listed.members(name, tournament.state))) for name in listed.category_names])


class CategoriesView(ApiView):
    @endpoint(permissions.READ_PRIZES)
    def get(self, caller: Caller, tournament: str) -> Page[Category]:
        """List the categories that prizes can be kept for, such as Under 12."""
        return _categories(find(caller.club, tournament))

    @endpoint(permissions.LIST_PRIZES, status=201)
    def post(self, caller: Caller, body: Category, tournament: str) -> Page[Category]:
        """Say who is in a category."""
        services.fill_category(Sender(caller.club, tournament, caller.actor), body)
        return _categories(find(caller.club, tournament))


class RecordsQuery(Struct):
    tournaments_only: Annotated[bool, Meta(description="Leave out casual games.")] = False


class RecordsView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: RecordsQuery) -> Page[ClubRecord]:
        """List the club's records, each with its game."""
        return Page(club_records(caller.club, query.tournaments_only))
