"""What a table did with no connection, put before the referee. A report decides nothing: only a ruling does."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from eventlog.facts import Entry, event
from eventlog.refusals import BadValue, NotNow
from games.rules.commands import Choice, Command, Number, PadTime, Tiles, Word
from games.rules.events import CaseSettled, Decider, GameContinued, GameEvent
from games.rules.history import fold, log_of
from games.rules.rulebook import KEEPER, NO_ROUND, UNFINISHED, rule
from games.rules.state import Case, Game, Play
from games.rules.turn import Turn, pad_time

MOST_WAITING_ROUNDS = 60


class WaitingCall(Struct, frozen=True, forbid_unknown_fields=True):
    """`points` are by the pad's own count."""

    seat: Number
    word: Word
    points: Number


class WaitingRound(Struct, frozen=True, forbid_unknown_fields=True):
    """A round that the table has played, and not sent. `recorded_at` is by the pad's clock."""

    recorded_at: PadTime
    tiles: Tiles
    calls: Annotated[tuple[WaitingCall, ...], Meta(max_length=4)]


class Report(Command, frozen=True):
    """Show the referee rounds that wait on the pad.

    With `case` and `verdict`, they wait behind that open case, on which the table noted that verdict.
    Without, they open a `backlog` case, whose options are how many of them count.
    """

    name = "reports"
    rounds: Annotated[tuple[WaitingRound, ...], Meta(max_length=MOST_WAITING_ROUNDS)] = ()
    case: Number | None = None
    verdict: Choice | None = None

    def __post_init__(self) -> None:
        if (self.case is None) != (self.verdict is None):
            raise ValueError("Give both `case` and `verdict`, or neither")

    @property
    def variant(self) -> str:
        return "reports.backlog" if self.case is None else "reports.verdict"


@event("verdict_reported")
class VerdictReported(GameEvent, frozen=True):
    case: int
    verdict: str
    rounds: tuple[WaitingRound, ...]


@event("backlog_reported")
class BacklogReported(GameEvent, frozen=True):
    rounds: tuple[WaitingRound, ...]


def _check(turn: Turn, rounds: tuple[WaitingRound, ...]) -> None:
    for waiting in rounds:
        pad_time(waiting.recorded_at)
        for call in waiting.calls:
            turn.seat(call.seat)


@rule(
    Report,
    "verdict",
    begins_with=[VerdictReported],
    table=KEEPER,
    phases=UNFINISHED,
    when_held=True,
    trials=lambda game, seats: [Report((), case.id, case.options[0]) for case in game.play.holds],
)
def report_verdict(turn: Turn, command: Report) -> None:
    case = next((each for each in turn.play.holds if each.id == command.case), None)
    if case is None:
        raise NotNow("case_closed", f"Case {command.case} does not hold the game.")
    if command.verdict not in case.options:
        raise BadValue("bad_choice", f"The options for this {case.kind} are: {'; '.join(case.options)}.")
    _check(turn, command.rounds)
    turn.emit(VerdictReported(case.id, command.verdict, command.rounds))


@rule(
    Report,
    "backlog",
    begins_with=[BacklogReported],
    table=KEEPER,
    phases=NO_ROUND,
    trials=lambda game, seats: [Report((WaitingRound(game.entries[0].at, "", ()),))],
)
def report_backlog(turn: Turn, command: Report) -> None:
    if not command.rounds:
        raise BadValue("nothing_to_report", "A report needs `rounds`, or a `case` and its `verdict`.")
    _check(turn, command.rounds)
    turn.emit(BacklogReported(command.rounds))


def settle_backlog(turn: Turn, case: Case, choice: str, by: Decider, reason: str = "") -> None:
    """The rounds that count may be played in spite of a call of time. The pad then sends them like any other."""
    turn.emit(CaseSettled(case.id, case.kind, case.seats, choice, by, reason))
    if int(choice) and turn.play.ended == "time":
        turn.emit(GameContinued())


def report_on(game: Game, case: int) -> Entry | None:
    """The table's latest report for a case."""
    for entry in reversed(log_of(game)):
        opened_it = isinstance(entry.event, BacklogReported) and entry.seq == case
        if opened_it or (isinstance(entry.event, VerdictReported) and entry.event.case == case):
            return entry
    return None


@fold(BacklogReported)
def _reported(play: Play, event: BacklogReported, entry: Entry) -> Play:
    options = tuple(str(count) for count in range(len(event.rounds), -1, -1))
    return replace(play, holds=(*play.holds, Case(entry.seq, "backlog", (), options, entry.at)))
