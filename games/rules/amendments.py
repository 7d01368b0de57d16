"""Fixing the scorekeeper's typing, before anything has been scored on it."""

from collections.abc import Iterable

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.calls import restated_word
from games.rules.commands import Amend
from games.rules.draws import checked_tiles
from games.rules.events import OrderAmended, TilesAmended, WordAmended
from games.rules.history import fold
from games.rules.rulebook import (
    IN_ROUND,
    KEEPER,
    rule,
)
from games.rules.state import Call, Game, Play
from games.rules.ties import reorder
from games.rules.tiles import board_of, write_tiles
from games.rules.turn import Turn


def _each_word_as_it_is(game: Game, seats: tuple[int, ...]) -> list[Amend]:
    return [Amend(word=call.word, seat=call.seat) for call in game.play.round.calls]


@rule(Amend, "word", begins_with=[WordAmended], table=KEEPER, phases=IN_ROUND, trials=_each_word_as_it_is)
def amend_word(turn: Turn, command: Amend) -> None:
    seat = turn.player(command.seat)
    call = turn.play.round.call_of(seat)
    if call is None:
        raise NotNow("not_called", f"{turn.name(seat)} has no word to amend.")
    _check_waiting([call])
    if turn.play.round.verdict_on(call) and not turn.actor.referees:
        raise NotNow("too_late_to_amend", f"{call.word} has been ruled on. Only a referee can amend it.")
    word = restated_word(turn, call, command.word or "")
    turn.emit(WordAmended(seat, word, call.word, command.reason.strip()))


@rule(
    Amend,
    "tiles",
    begins_with=[TilesAmended],
    table=KEEPER,
    phases=IN_ROUND,
    trials=lambda game, seats: [Amend(tiles="A" * len(game.play.round.board))],
)
def amend_tiles(turn: Turn, command: Amend) -> None:
    _check_waiting(turn.play.round.calls)
    tiles = checked_tiles(turn, command.tiles or "")
    turn.emit(TilesAmended(tiles, write_tiles(turn.play.round.board), command.reason.strip()))


@rule(
    Amend,
    "order",
    begins_with=[OrderAmended],
    table=KEEPER,
    phases=IN_ROUND,
    trials=lambda game, seats: [Amend(order=game.play.round.callers)],
)
def amend_order(turn: Turn, command: Amend) -> None:
    _check_waiting(turn.play.round.calls)
    order = command.order or ()
    if len(order) < 2 or sorted(order) != sorted(turn.play.round.callers):
        raise BadValue("bad_order", "The order names every seat that has called, once each, and at least two.")
    turn.emit(OrderAmended(order, command.reason.strip()))


def _check_waiting(calls: Iterable[Call]) -> None:
    for call in calls:
        if call.status != "waiting":
            raise NotNow("too_late_to_amend", f"{call.word} is already {call.status}. Undo that first.")


@fold(WordAmended)
def _word_amended(play: Play, event: WordAmended, entry: Entry) -> Play:
    return play.with_call(event.seat, word=event.word)


@fold(TilesAmended)
def _tiles_amended(play: Play, event: TilesAmended, entry: Entry) -> Play:
    return play.with_round(board=board_of(event.tiles))


@fold(OrderAmended)
def _order_amended(play: Play, event: OrderAmended, entry: Entry) -> Play:
    return reorder(play, event.order)
