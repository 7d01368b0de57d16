"""Routes for a tournament's entrants."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from clubs.callers import Caller
from clubs.links import token_of
from clubs.players.identity import Named
from games.rules.commands import Text
from tournaments.api.tournaments import TournamentView
from tournaments.selectors.documents import EntrantDocument, entrant_document
from tournaments.selectors.loading import find
from tournaments.services import entrants
from tournaments.services.links import holders_of, link_for
from tournaments.services.matching import match_roster
from uploads.errors import Skipped
from uploads.rosters import read_roster
from web.api.endpoints import Page, endpoint
from web.parsing import Upload

Typed = Annotated[str, Meta(max_length=200)]


class NewEntrant(Struct, forbid_unknown_fields=True):
    """Members of a `group`, such as a family or a school, are seated apart where possible.

    Give a `name`, or the id of one of the club's players as `player`. With no `division`, they are in the first.
    """

    name: Typed | UnsetType = UNSET
    group: Typed | None = None
    player: Annotated[str, Meta(max_length=36)] | None = None
    member_number: Typed | None = None
    division: Typed | None = None
    checked_in: bool = False

    def __post_init__(self) -> None:
        if self.name is UNSET and self.player is None:
            raise ValueError("Give a `name`, or the id of a `player`")

    def named(self) -> Named:
        return Named(self.name or "", self.group or "", self.member_number or "", self.player)


class OneEntrant(Struct, forbid_unknown_fields=True):
    entrant: Annotated[str, Meta(max_length=36)]


class Withdrawal(OneEntrant):
    reason: Text = ""


class CheckIn(OneEntrant):
    present: bool = True


class EntrantsView(TournamentView):
    @endpoint("viewer")
    def get(self, caller: Caller, tournament: str) -> Page[EntrantDocument]:
        """List the entrants, in the order that they were entered."""
        loaded = find(caller.club, tournament)
        return Page([entrant_document(loaded, entrant) for entrant in loaded.state.entrants])

    @endpoint("director", status=201)
    def post(self, caller: Caller, body: NewEntrant, tournament: str) -> EntrantDocument:
        """Enter one player, before the start or late."""
        loaded, player = entrants.enter(self.sender(caller, tournament), body.named(), body.division, body.checked_in)
        return entrant_document(loaded, player.pk)


class CheckInsView(TournamentView):
    @endpoint("director", status=201)
    def post(self, caller: Caller, body: CheckIn, tournament: str) -> EntrantDocument:
        """Mark an entrant as present."""
        return entrant_document(
            entrants.check_in(self.sender(caller, tournament), body.entrant, body.present), body.entrant
        )


class WithdrawalsView(TournamentView):
    @endpoint("director", status=201)
    def post(self, caller: Caller, body: Withdrawal, tournament: str) -> EntrantDocument:
        """Withdraw an entrant from later rounds. Their results stay."""
        return entrant_document(
            entrants.withdraw(self.sender(caller, tournament), body.entrant, body.reason), body.entrant
        )


class ReturnsView(TournamentView):
    @endpoint("director", status=201)
    def post(self, caller: Caller, body: OneEntrant, tournament: str) -> EntrantDocument:
        """Bring back an entrant who withdrew."""
        return entrant_document(entrants.bring_back(self.sender(caller, tournament), body.entrant), body.entrant)


class RosterUpload(Upload):
    """CSV, XLSX or a name on each line. A column is named by its heading or its number.

    A `name_column` of `whole line` takes each line as one name, and a `group_column` of `none` takes no groups.
    """

    text_fields = ("name_column", "group_column")

    def __init__(self, data: bytes, fields: dict[str, str]) -> None:
        super().__init__(data, fields)
        group = fields["group_column"] or None
        self.roster = read_roster(data, fields["name_column"] or None, "" if group == "none" else group)
        self.rows = [Named(row.name, row.group) for row in self.roster.entrants]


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
    @endpoint("director", status=201)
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


class HeldToken(Struct):
    """A table's, or online an entrant's. It opens its holder's current game, round after round."""

    table: int | None
    entrant: str | None
    token: str


class TokensView(TournamentView):
    @endpoint("referee")
    def get(self, caller: Caller, tournament: str) -> Page[HeldToken]:
        """List the tokens of a tournament's tables, or online of its entrants."""
        loaded = find(caller.club, tournament)
        tokens = {holder: token_of(link_for(loaded, holder)) for holder in holders_of(loaded)}
        return Page(
            [
                HeldToken(None, each, token) if isinstance(each, str) else HeldToken(each, None, token)
                for each, token in tokens.items()
            ]
        )
