"""Template tags for showing a game."""

from collections.abc import Sequence
from typing import Any

from django import template

from games.rules.clocks import ClockKind
from games.rules.events import BustCause
from games.rules.tiles import Board, board_of
from games.sentences import BUST_CAUSES

register = template.Library()

_CLOCKS: dict[ClockKind, str] = {
    "idle": "Play moves on in",
    "drop": "The tiles drop in",
    "timer": "Time to call",
    "challenge": "Time to challenge",
    "case": "Waiting for a ruling",
    "appeal": "Last chance to appeal",
}


@register.filter
def clock_label(kind: ClockKind) -> str:
    return _CLOCKS[kind]


@register.filter
def bust_cause(cause: BustCause) -> str:
    return BUST_CAUSES[cause]


@register.filter
def of_seat(by_seat: Sequence[Any], seat: int) -> Any:
    return by_seat[seat - 1]


@register.inclusion_tag("games/tiles.html")
def tiles(board: Board | str, used: Sequence[int | None] | None = None, size: str = "") -> dict[str, Any]:
    """A row of tiles, from a board or from typed tiles, with the positions in `used` picked out."""
    board = board_of(board) if isinstance(board, str) else board
    return {"tiles": [(tile, at in (used or ())) for at, tile in enumerate(board)], "size": size}
