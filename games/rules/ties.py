"""Calls that were level, and the orders that they can be put in."""

from itertools import pairwise, permutations

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import BadValue
from games.rules.commands import RaiseTie
from games.rules.events import TieJoined, TieRaised
from games.rules.history import fold
from games.rules.rulebook import (
    IN_ROUND,
    KEEPER,
    rule,
)
from games.rules.state import Case, Play
from games.rules.turn import Turn

REDRAW = "redraw"


def open_tie_of(play: Play, seat: int) -> Case | None:
    return next((case for case in play.holds if case.kind == "tie" and seat in case.seats), None)


def _options(play: Play, seats: tuple[int, ...]) -> tuple[str, ...]:
    orders = tuple(",".join(map(str, order)) for order in permutations(seats))
    return (*orders, REDRAW) if len(play.active) == 2 else orders


def order_of(choice: str) -> tuple[int, ...]:
    return tuple(map(int, choice.split(",")))


def reorder(play: Play, order: tuple[int, ...]) -> Play:
    return replace(play, round=play.round.in_order(order))


@rule(
    RaiseTie,
    begins_with=[TieRaised],
    table=KEEPER,
    phases=IN_ROUND,
    when_tied=True,
    trials=lambda game, seats: map(RaiseTie, pairwise(game.play.round.callers)),
)
def raise_tie(turn: Turn, command: RaiseTie) -> None:
    calls = turn.play.round.calls
    places = [at for at, call in enumerate(calls) if call.seat in command.seats]
    if len(places) < 2 or len(places) != len(command.seats):
        raise BadValue("bad_tie", "A tie names two or more different seats that have called.")
    if places[-1] - places[0] >= len(places):
        raise BadValue("bad_tie", "Only neighbouring calls can be tied, and another call lies between these.")
    for call in (calls[at] for at in places):
        if call.status != "waiting" or open_tie_of(turn.play, call.seat):
            state = "in another tie" if call.status == "waiting" else call.status
            raise BadValue("bad_tie", f"{call.word} is already {state}, so it cannot be tied.")
    seats = tuple(calls[at].seat for at in places)
    turn.emit(TieRaised(seats, _options(turn.play, seats)))


def level_with_last(turn: Turn) -> tuple[int, ...]:
    """The seats that a call marked `tied` is level with."""
    calls = turn.play.round.calls
    if not calls or calls[-1].status != "waiting":
        raise BadValue("bad_tie", "A tied call is level with the call before it, and there is none that stands.")
    tie = open_tie_of(turn.play, calls[-1].seat)
    return tie.seats if tie else (calls[-1].seat,)


def tie_with(turn: Turn, seat: int, level: tuple[int, ...]) -> None:
    seats = (*level, seat)
    tie, options = open_tie_of(turn.play, level[0]), _options(turn.play, seats)
    turn.emit(TieJoined(tie.id, seat, options) if tie else TieRaised(seats, options))


@fold(TieRaised)
def _raised(play: Play, event: TieRaised, entry: Entry) -> Play:
    for seat in event.seats:
        play = play.with_call(seat, tie=entry.seq)
    return replace(play, holds=(*play.holds, Case(entry.seq, "tie", event.seats, event.options, entry.at)))


@fold(TieJoined)
def _joined(play: Play, event: TieJoined, entry: Entry) -> Play:
    holds = tuple(
        replace(case, seats=(*case.seats, event.seat), options=event.options) if case.id == event.case else case
        for case in play.holds
    )
    return replace(play.with_call(event.seat, tie=event.case), holds=holds)
