"""Routes for a tournament's entrants."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from clubs.callers import Caller
from clubs.links import token_of
from clubs.players.identity import Named
from clubs.spelling import matches
from games.rules.commands import Text
from tournaments import permissions
from tournaments.api.tournaments import TournamentView
from tournaments.selectors.documents import EntrantDocument, TournamentDocument, entrant_document
from tournaments.selectors.loading import LoadedTournament, find
from tournaments.selectors.records import RoundPlayed, rounds_played
from tournaments.services import details, entrants
from tournaments.services.details import EntrantId, Typed
from tournaments.services.links import holders_of, link_for
from web.api.endpoints import Page, endpoint


class NewEntrant(Struct, forbid_unknown_fields=True):
    """Members of a `group`, such as a family or a school, are seated apart where possible.

    Give a `name`, or the id of one of the club's players as `player`. With no `division`, they are in the first.
    """

    name: Typed | UnsetType = UNSET
    group: Typed | None = None
    player: EntrantId | None = None
    member_number: Typed | None = None
    division: Typed | None = None
    checked_in: bool = False

    def __post_init__(self) -> None:
        if self.name is UNSET and self.player is None:
            raise ValueError("Give a `name`, or the id of a `player`")

    def named(self) -> Named:
        return Named(self.name or "", self.group or "", self.member_number or "", self.player)


class OneEntrant(Struct, forbid_unknown_fields=True):
    entrant: EntrantId


class Withdrawal(OneEntrant):
    reason: Text = ""


class CheckIn(OneEntrant):
    present: bool = True


class EntrantsQuery(Struct):
    search: Annotated[str, Meta(max_length=200, description="Parts of a name, in any order, case or accents.")] = ""


class EntrantsView(TournamentView):
    @endpoint(permissions.READ_TOURNAMENTS)
    def get(self, caller: Caller, query: EntrantsQuery, tournament: str) -> Page[EntrantDocument]:
        """List the entrants, in the order that they were entered."""
        loaded = find(caller.club, tournament)
        found = [entrant for entrant in loaded.state.entries if matches(query.search, loaded.name(entrant))]
        return Page([entrant_document(loaded, entrant) for entrant in found])

    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: NewEntrant, tournament: str) -> EntrantDocument:
        """Enter one player, before the start or late."""
        loaded, player = entrants.enter(self.sender(caller, tournament), body.named(), body.division, body.checked_in)
        return entrant_document(loaded, player.pk)


class CheckInsView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: CheckIn, tournament: str) -> EntrantDocument:
        """Mark an entrant as present."""
        loaded = entrants.check_in(self.sender(caller, tournament), body.entrant, body.present)
        return entrant_document(loaded, body.entrant)


class WithdrawalsView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: Withdrawal, tournament: str) -> EntrantDocument:
        """Withdraw an entrant from later rounds. Their results stay."""
        loaded = entrants.withdraw(self.sender(caller, tournament), body.entrant, body.reason)
        return entrant_document(loaded, body.entrant)


class ReturnsView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: OneEntrant, tournament: str) -> EntrantDocument:
        """Bring back an entrant who withdrew."""
        return entrant_document(entrants.bring_back(self.sender(caller, tournament), body.entrant), body.entrant)


class EditsView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: details.EntrantEdit, tournament: str) -> EntrantDocument:
        """Change an entrant's name, group, division, fixed table, absences, or those whom they are kept apart from."""
        return entrant_document(details.edit_entrant(self.sender(caller, tournament), body), body.entrant)


class RemovalsView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: OneEntrant, tournament: str) -> TournamentDocument:
        """Remove an entrant whom no released round has seated. A draft that seats them is thrown away."""
        return self.document(details.remove_entrant(self.sender(caller, tournament), body.entrant))


class RecordView(TournamentView):
    @endpoint(permissions.READ_TOURNAMENTS)
    def get(self, caller: Caller, tournament: str, entrant: str) -> Page[RoundPlayed]:
        """List an entrant's table, opponents, result and rank, round by round."""
        return Page(rounds_played(find(caller.club, tournament), entrant))


class HeldToken(Struct):
    """A table's, or online an entrant's. It opens its holder's current game, round after round."""

    table: int | None
    entrant: str | None
    token: str


class TokensView(TournamentView):
    @endpoint(permissions.SEE_TOURNAMENT_TOKENS)
    def get(self, caller: Caller, tournament: str) -> Page[HeldToken]:
        """List the tokens of a tournament's tables, or online of its entrants."""
        loaded = find(caller.club, tournament)
        return Page([_held_token(loaded, holder) for holder in holders_of(loaded)])


def _held_token(tournament: LoadedTournament, holder: int | str) -> HeldToken:
    token = token_of(link_for(tournament, holder))
    return HeldToken(None, holder, token) if isinstance(holder, str) else HeldToken(holder, None, token)
