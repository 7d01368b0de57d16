"""Template tags for showing a game."""

from collections.abc import Sequence
from typing import Any

from django import template

from games.rules.tiles import Board, board_of

register = template.Library()


@register.inclusion_tag("games/tiles.html")
def tiles(board: Board | str, used: Sequence[int | None] | None = None, size: str = "") -> dict[str, Any]:
    """A row of tiles, from a board or from typed tiles, with the positions in `used` picked out."""
    board = board_of(board) if isinstance(board, str) else board
    return {"tiles": [(tile, at in (used or ())) for at, tile in enumerate(board)], "size": size}
