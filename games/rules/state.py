"""A game at one moment. Every value is immutable, so earlier moments cost nothing to keep.

None can be part of a cycle, so the many small ones are kept out of the garbage collector's way.
"""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from eventlog.facts import Entry
from games.rules.events import BustCause, CaseKind, EndCause, GameCreated, PenaltyGiven
from games.rules.tiles import Board

Phase = Literal["drawing", "calling", "scoring", "revealing", "finished", "void"]


class Call(Struct, frozen=True, gc=False):
    seat: int
    word: str
    at: datetime
    tapped_ms: int | None = None
    status: Literal["waiting", "scored", "bust"] = "waiting"
    points: int = 0
    cards: int = 0
    flipped: int = 0  # its tiles that were ivory
    tie: int | None = None  # the last tie that it was in, open or settled
    accepted_by: tuple[int, ...] = ()


class Busted(Struct, frozen=True, gc=False):
    seat: int
    cause: BustCause
    at: datetime
    before: int  # the version just before the command that caused it
    appealable: bool
    against: int | None
    tapped_ms: int | None
    after_scoring: bool = False


class Verdict(Struct, frozen=True, gc=False):
    """How a challenge went. `ruling` is the `seq` of its decision, and `seat` called the word.

    `valid` is what the table heard, and played by. With `overturned`, the word was later fixed and ruled otherwise.
    """

    case: int
    ruling: int
    seat: int
    word: str
    valid: bool
    challenger: int
    challenger_was_bust: bool
    overturned: bool = False

    @property
    def bust_seat(self) -> int | None:
        """Nobody busts twice in a round."""
        if not self.valid:
            return self.seat
        return None if self.challenger_was_bust else self.challenger


class TieRuling(Struct, frozen=True, gc=False):
    """The order that a tie was given. `ruling` is the `seq` of its decision."""

    ruling: int
    order: tuple[int, ...]
    by_referee: bool


class Round(Struct, frozen=True, gc=False):
    """`board`, `recycled` and `swept` are what became of the real tiles, which no later reversal changes."""

    number: int = 0
    board: Board = ()
    calls: tuple[Call, ...] = ()
    busts: tuple[Busted, ...] = ()
    disqualified: tuple[tuple[int, str], ...] = ()
    timer_at: datetime | None = None
    timer_tapped_ms: int | None = None
    lightning: int | None = None
    recycled: tuple[int, ...] = ()
    swept: tuple[int, ...] = ()
    redrawn: bool = False
    verdicts: tuple[Verdict, ...] = ()
    ties: tuple[TieRuling, ...] = ()
    # Each of these is the `seq` of an event.
    dropped: int = 0
    kept_rulings: tuple[int, ...] = ()  # past a lifted bust
    reversed_rulings: tuple[int, ...] = ()
    corrections: tuple[int, ...] = ()

    @property
    def rulings(self) -> tuple[int, ...]:
        return tuple([verdict.ruling for verdict in self.verdicts] + [tie.ruling for tie in self.ties])

    @property
    def penalties(self) -> tuple[int, ...]:
        """The `seq` of each that took a word out of the round."""
        return tuple(bust.before + 1 for bust in self.busts if bust.cause == "penalty" and self.call_of(bust.seat))

    @property
    def callers(self) -> tuple[int, ...]:
        return tuple([call.seat for call in self.calls])

    def call_of(self, seat: int) -> Call | None:
        for call in self.calls:
            if call.seat == seat:
                return call
        return None

    def bust_of(self, seat: int) -> Busted | None:
        for bust in self.busts:
            if bust.seat == seat:
                return bust
        return None

    def verdict_on(self, call: Call) -> Verdict | None:
        return next((each for each in self.verdicts if each.seat == call.seat and each.word == call.word), None)

    def is_valid(self, verdict: Verdict) -> bool:
        """As it now stands, after any reversal."""
        return verdict.valid ^ verdict.overturned ^ (verdict.ruling in self.reversed_rulings)

    def verdict_that_bust(self, seat: int) -> Verdict | None:
        bust = self.bust_of(seat)
        if bust is None or bust.cause != "challenge":
            return None
        return next((verdict for verdict in reversed(self.verdicts) if verdict.bust_seat == seat), None)

    def in_order(self, order: tuple[int, ...]) -> Round:
        """Put these seats' calls in this order, in the places that they have between them."""
        calls = {call.seat: call for call in self.calls}
        seats = iter(order)
        return replace(self, calls=tuple(calls[next(seats) if seat in order else seat] for seat in calls))

    def heard(self, case: int) -> bool:
        return any(each.case == case for each in self.verdicts) or any(call.tie == case for call in self.calls)


class Seat(Struct, frozen=True, gc=False):
    points: int = 0  # from words alone; see Game.points
    cards: int = 0
    values: tuple[int, ...] | None = None
    left: int = 0  # 1 for the first to forfeit, 2 for the next
    forfeit: int = 0  # the `seq` of that event
    turned: tuple[int, ...] | None = None  # the cards that were turned over, once `values` is only a fair figure
    counted_after: int = 0  # the round after which the real cards were last counted

    @property
    def fair_figure(self) -> int | None:
        return sum(self.values) if self.values and self.turned is not None else None


class Case(Struct, frozen=True, gc=False):
    """A challenge's seats are the challenger, then the caller. A protest is `against` a decision, or the result."""

    id: int
    kind: CaseKind
    seats: tuple[int, ...]
    options: tuple[str, ...]
    at: datetime
    note: str = ""
    against: int | None = None


class Reversal(Struct, frozen=True, gc=False):
    """A protest that succeeded against the decision at `ruling`. It counts for as long as that decision stands.

    `decided` is the `seq` of its own decision. `turns` is the ruling in play that it turns round, if its round can be
    scored again that way.
    """

    protest: int
    decided: int
    ruling: int
    turns: int | None = None


class Play(Struct, frozen=True, gc=False):
    """All that a rewind takes back."""

    pouch: int
    deck: int
    seats: tuple[Seat, ...]
    phase: Phase = "drawing"
    round: Round = Round()
    past: tuple[Round, ...] = ()
    holds: tuple[Case, ...] = ()
    drawn: tuple[int, ...] = ()
    lightning: int | None = None
    ended: EndCause | None = None
    rounds_owed: int = 0  # that a referee has let a table send, whether or not time is called
    pouch_counted_after: int = 0  # the round after which a referee last counted it
    penalties: tuple[PenaltyGiven, ...] = ()  # that wait for the next drop

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have not forfeited."""
        return tuple([number for number, seat in enumerate(self.seats, 1) if not seat.left])

    @property
    def silent(self) -> tuple[int, ...]:
        """The active seats that have neither called nor bust."""
        done = [each.seat for each in self.round.calls + self.round.busts]
        return tuple([number for number, seat in enumerate(self.seats, 1) if not seat.left and number not in done])

    @property
    def open_call(self) -> Call | None:
        if self.phase == "scoring":
            for call in self.round.calls:
                if call.status == "waiting":
                    return call
        return None

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Every round that was dropped, the one on the board included."""
        return (*self.past, self.round) if self.round.board else self.past

    def is_in_play(self, played: Round) -> bool:
        return self.phase in ("calling", "scoring") and played.number == self.round.number

    def with_round(self, **changes: Any) -> Play:
        return replace(self, round=replace(self.round, **changes))

    def with_call(self, seat: int, **changes: Any) -> Play:
        calls = [replace(call, **changes) if call.seat == seat else call for call in self.round.calls]
        return replace(self, round=replace(self.round, calls=tuple(calls)))

    def with_seat(self, seat: int, **changes: Any) -> Play:
        seats = list(self.seats)
        seats[seat - 1] = replace(seats[seat - 1], **changes)
        return replace(self, seats=tuple(seats))


class Result(Struct, frozen=True):
    totals: tuple[int, ...]
    places: tuple[int, ...]


class Step(Struct, frozen=True, eq=False):
    """A command of play that stands. `before` is where undoing it leads; `earlier` is the step it was built on."""

    entries: tuple[Entry, ...]
    before: Game
    earlier: Step | None


class Game(Struct, frozen=True, eq=False):
    """The state of play, what lies outside play, and the way back through the log."""

    setup: GameCreated
    play: Play
    version: int
    entries: tuple[Entry, ...]  # the last command's events

    paused: bool = False
    voided: bool = False
    time_called: bool = False
    summons: Case | None = None
    adjusted: tuple[int, ...] = (0, 0, 0, 0)  # the sum for each seat, since a list would be copied into every moment
    announced: Result | None = None

    previous: Game | None = None  # at the end of the command before, struck out or not
    trail: Step | None = None
    furthest_round: int = 0  # a scorekeeper's undoing is measured from it, and does not move it

    protests: tuple[Case, ...] = ()
    reversals: tuple[Reversal, ...] = ()
    round_begun: int = 0
    requests: tuple[Case, ...] = ()  # for corrections
    kept_corrections: tuple[Entry, ...] = ()  # that the last rewind went back past, though their slips stand

    def __repr__(self) -> str:
        return f"<Game at version {self.version}, {self.phase}>"

    @property
    def phase(self) -> Phase:
        return "void" if self.voided else self.play.phase

    @property
    def rules_version(self) -> int:
        return self.setup.rules_version

    @property
    def begun(self) -> bool:
        """The table has said that a later round's tiles are in play, and has not yet sent them."""
        return self.round_begun > self.play.round.number

    @property
    def online(self) -> bool:
        return self.setup.mode == "online"

    @property
    def numbers(self) -> range:
        return range(1, len(self.play.seats) + 1)

    @property
    def cases(self) -> tuple[Case, ...]:
        """The open cases, oldest first."""
        if self.voided:
            return ()
        cases = self.play.holds + self.protests + self.requests
        if self.summons:
            cases += (self.summons,)
        return tuple(sorted(cases, key=lambda case: case.id))

    @property
    def result(self) -> Result | None:
        return self.announced if self.phase == "finished" else None

    def points(self, seat: int) -> int:
        """The running score: words and adjustments, without cards or lightning."""
        return self.play.seats[seat - 1].points + self.adjusted[seat - 1]
