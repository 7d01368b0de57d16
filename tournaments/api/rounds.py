"""Routes for a tournament's rounds, their results and their clock."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from games.rules.commands import Number, Text
from tournaments import permissions
from tournaments.api.tournaments import Reason, TournamentView
from tournaments.rules.drafting import NextRound
from tournaments.rules.entries import MOST_ENTRANTS
from tournaments.rules.events import Minutes
from tournaments.rules.results import PaperScore
from tournaments.rules.seating import Move
from tournaments.selectors.documents import RoundDocument, TournamentDocument, round_document
from tournaments.selectors.loading import find
from tournaments.services import results, room, rounds
from web.api.endpoints import Nothing, Page, endpoint


class PadsLeave(Struct, kw_only=True, forbid_unknown_fields=True):
    """`even_if_unsent` goes on though a table's pad may hold play that it has not sent, which then cannot count."""

    even_if_unsent: bool = False


class Moves(PadsLeave):
    moves: Annotated[list[Move], Meta(min_length=1, max_length=MOST_ENTRANTS)]


class PaperResult(Struct, forbid_unknown_fields=True):
    scores: Annotated[list[PaperScore], Meta(max_length=16)]
    reason: Text = ""


class ClockStart(Struct, forbid_unknown_fields=True):
    """`minutes` defaults to the tournament's `round_minutes`."""

    minutes: Minutes | None = None


class Extension(Struct, forbid_unknown_fields=True):
    """Without `table`, for every table. After time was called, the minutes count from now."""

    minutes: Minutes
    table: Number | None = None
    reason: Text = ""


class Message(Struct, forbid_unknown_fields=True):
    text: Text = ""


class RoundsView(TournamentView):
    @endpoint(permissions.READ_TOURNAMENTS)
    def get(self, caller: Caller, tournament: str) -> Page[RoundDocument]:
        """List the rounds, with any draft last."""
        loaded = find(caller.club, tournament)
        return Page([round_document(loaded, stage.number) for stage in loaded.state.stages])

    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: NextRound, tournament: str) -> RoundDocument:
        """Pair the next round as a draft, replacing any draft."""
        loaded = rounds.pair(self.sender(caller, tournament), body)
        return round_document(loaded, len(loaded.state.stages))


class RoundView(TournamentView):
    @endpoint(permissions.READ_TOURNAMENTS)
    def get(self, caller: Caller, tournament: str, round: int) -> RoundDocument:
        """Read one round."""
        return round_document(find(caller.club, tournament), round)


class ReleaseView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: PadsLeave, tournament: str, round: int) -> RoundDocument:
        """Publish a draft, and create its games."""
        released = rounds.release(self.sender(caller, tournament), round, even_if_unsent=body.even_if_unsent)
        return round_document(released, round)


class MovesView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: Moves, tournament: str, round: int) -> RoundDocument:
        """Move entrants, in a draft or among tables that have not begun, whose games are replaced."""
        moved = rounds.move(self.sender(caller, tournament), round, body.moves, body.even_if_unsent)
        return round_document(moved, round)


class RecallsView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: PadsLeave, tournament: str, round: int) -> RoundDocument:
        """Take back a release while no table has begun. The round is a draft again, and its games are void."""
        return round_document(rounds.take_back(self.sender(caller, tournament), round, body.even_if_unsent), round)


class ReplaysView(TournamentView):
    @endpoint(permissions.RUN_TOURNAMENTS, status=201)
    def post(self, caller: Caller, body: Nothing, tournament: str, round: int, table: int) -> RoundDocument:
        """Give a void table a new game, for those of its players who are still in."""
        return round_document(rounds.play_again(self.sender(caller, tournament), round, table), round)


class ResultsView(TournamentView):
    @endpoint(permissions.ENTER_RESULTS, status=201)
    def post(self, caller: Caller, body: PaperResult, tournament: str, round: int, table: int) -> RoundDocument:
        """Enter a paper result, and void the table's game. Replacing a result needs the reason."""
        entered = results.enter_paper_result(self.sender(caller, tournament), round, table, body.scores, body.reason)
        return round_document(entered, round)


class ClocksView(TournamentView):
    @endpoint(permissions.RUN_THE_ROOM, status=201)
    def post(self, caller: Caller, body: ClockStart, tournament: str) -> TournamentDocument:
        """Start the clock of the current round. Time is called at each table when its clock runs out."""
        return self.document(room.start_clock(self.sender(caller, tournament), body.minutes))


class ExtensionsView(TournamentView):
    @endpoint(permissions.RUN_THE_ROOM, status=201)
    def post(self, caller: Caller, body: Extension, tournament: str) -> TournamentDocument:
        """Give one table, or all, more time."""
        return self.document(room.extend_clock(self.sender(caller, tournament), body.table, body.minutes, body.reason))


class TimeCallsView(TournamentView):
    @endpoint(permissions.RUN_THE_ROOM, status=201)
    def post(self, caller: Caller, body: Nothing, tournament: str) -> TournamentDocument:
        """Call time now: each table finishes the tiles in play, and its game ends."""
        return self.document(room.call_time(self.sender(caller, tournament)))


class PausesView(TournamentView):
    @endpoint(permissions.RUN_THE_ROOM, status=201)
    def post(self, caller: Caller, body: Reason, tournament: str) -> TournamentDocument:
        """Pause every table and the round clock. Needs the reason."""
        return self.document(room.pause(self.sender(caller, tournament), body.reason))


class ResumptionsView(TournamentView):
    @endpoint(permissions.RUN_THE_ROOM, status=201)
    def post(self, caller: Caller, body: Nothing, tournament: str) -> TournamentDocument:
        """Resume the tables and the round clock."""
        return self.document(room.resume(self.sender(caller, tournament)))


class MessagesView(TournamentView):
    @endpoint(permissions.RUN_THE_ROOM, status=201)
    def post(self, caller: Caller, body: Message, tournament: str) -> TournamentDocument:
        """Show a message on every table's screen. Empty text takes it down."""
        return self.document(room.post_message(self.sender(caller, tournament), body.text))
