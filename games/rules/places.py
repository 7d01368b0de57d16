"""Totals and places."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.equipment import LIGHTNING_POINTS
from games.rules.state import Game, Result


class Finisher(NamedTuple):
    total: int
    cards: int
    left: int = 0  # 1 for the first to forfeit, 2 for the next


def places(finishers: Sequence[Finisher]) -> tuple[int, ...]:
    """The highest total, then the fewest cards; leavers below, the later one higher. Level players share."""
    merits = [(0, each.left, 0) if each.left else (1, each.total, -each.cards) for each in finishers]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def total_of(game: Game, number: int) -> int:
    """With the cards revealed so far, and lightning. A leaver keeps only the points."""
    seat = game.play.seats[number - 1]
    if seat.left:
        return game.points(number)
    return game.points(number) + sum(seat.values or ()) + (LIGHTNING_POINTS if game.play.lightning == number else 0)


def result_of(game: Game) -> Result:
    finishers = [Finisher(total_of(game, at), seat.cards, seat.left) for at, seat in enumerate(game.play.seats, 1)]
    return Result(tuple(each.total for each in finishers), places(finishers))


def result_to_sign(game: Game) -> dict[str, list[int]] | None:
    return {"totals": list(game.result.totals), "places": list(game.result.places)} if game.result else None
