"""The score sheet: the play that stands, round by round."""

from itertools import accumulate

from msgspec import Struct

from games.rules import Game
from games.rules.equipment import LIGHTNING_POINTS
from games.rules.events import BustCause, ScoreAdjusted
from games.rules.state import Round
from games.rules.tiles import write_tiles


class SheetCell(Struct):
    """`order` is the call's place in the round. `running` adds up words only."""

    seat: int
    word: str | None
    order: int | None
    points: int
    bust: BustCause | None
    cards: int
    lightning: bool
    running: int


class SheetRound(Struct):
    round: int
    tiles: str
    redrawn: bool
    seats: list[SheetCell]


class SheetTotal(Struct):
    seat: int
    name: str
    points: int
    cards: int
    values: tuple[int, ...] | None
    lightning: int
    forfeited: bool
    total: int | None
    place: int | None


class Sheet(Struct):
    version: int
    rounds: list[SheetRound]
    adjustments: tuple[ScoreAdjusted, ...]
    seats: list[SheetTotal]


def _points(played: Round, seat: int) -> int:
    call = played.call_of(seat)
    return call.points if call else 0


def _cell(played: Round, seat: int, running: int) -> SheetCell:
    call, bust = played.call_of(seat), played.bust_of(seat)
    word, order, cards = (call.word, played.calls.index(call) + 1, call.cards) if call else (None, None, 0)
    cause = bust.cause if bust else None
    return SheetCell(seat, word, order, _points(played, seat), cause, cards, played.lightning == seat, running)


def _total(game: Game, number: int, name: str) -> SheetTotal:
    seat, result = game.play.seats[number - 1], game.result
    lightning = LIGHTNING_POINTS if game.play.lightning == number and not seat.left else 0
    total, place = (result.totals[number - 1], result.places[number - 1]) if result else (None, None)
    return SheetTotal(
        number, name, game.points(number), seat.cards, seat.values, lightning, bool(seat.left), total, place
    )


def score_sheet(game: Game, names: tuple[str, ...]) -> Sheet:
    played = game.play.rounds
    running = {seat: list(accumulate(_points(each, seat) for each in played)) for seat in game.numbers}
    rounds = [
        SheetRound(
            each.number, write_tiles(each.board), each.redrawn, [_cell(each, s, running[s][at]) for s in running]
        )
        for at, each in enumerate(played)
    ]
    return Sheet(game.version, rounds, game.adjustments, [_total(game, *each) for each in enumerate(names, 1)])
