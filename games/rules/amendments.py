"""Fixing the scorekeeper's typing, before anything has been scored on it."""

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.calls import restated_word
from games.rules.commands import Amend
from games.rules.draws import checked_tiles
from games.rules.events import OrderAmended, TilesAmended, WordAmended
from games.rules.history import fold
from games.rules.state import Play
from games.rules.ties import reorder
from games.rules.tiles import board_of, write_tiles
from games.rules.turn import Turn, rule


@rule(Amend)
def amend(turn: Turn, command: Amend) -> None:
    calls, reason = turn.play.round.calls, command.reason.strip()
    if command.word is not None:
        seat = turn.player(command.seat)
        call = turn.play.round.call_of(seat)
        if call is None:
            raise NotNow("not_called", f"{turn.name(seat)} has no word to amend.")
        if call.status != "waiting":
            raise NotNow("too_late_to_amend", f"{call.word} is already {call.status}. Undo that first.")
        turn.emit(WordAmended(seat, restated_word(turn, call, command.word), call.word, reason))
        return
    for call in calls:
        if call.status != "waiting":
            raise NotNow("too_late_to_amend", f"{call.word} is already {call.status}. Undo that first.")
    if command.tiles is not None:
        turn.emit(TilesAmended(checked_tiles(turn, command.tiles), write_tiles(turn.play.round.board), reason))
    elif command.order is not None:
        if len(calls) < 2 or sorted(command.order) != sorted(call.seat for call in calls):
            raise BadValue("bad_order", "The order names every seat that has called, once each, and at least two.")
        turn.emit(OrderAmended(command.order, reason))


@fold(WordAmended)
def _word_amended(play: Play, event: WordAmended, entry: Entry) -> Play:
    return play.with_call(event.seat, word=event.word)


@fold(TilesAmended)
def _tiles_amended(play: Play, event: TilesAmended, entry: Entry) -> Play:
    return play.with_round(board=board_of(event.tiles))


@fold(OrderAmended)
def _order_amended(play: Play, event: OrderAmended, entry: Entry) -> Play:
    return reorder(play, event.order)
