"""An online game's deals. Each follows from the seed and the `seq` of the event that shows it."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TypeVar

from games.rules.state import Game
from games.rules.tiles import LIGHTNING, Board, Tile, board_of

T = TypeVar("T")


def commitment(seed: str) -> str:
    """The SHA-256 of a seed's bytes. A seed is written in hex."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def shuffle(items: Sequence[T], seed: str, label: str) -> list[T]:
    """Order the items by HMAC-SHA-256(seed, "label:index"), with indexes from 0, lowest digest first."""
    key = bytes.fromhex(seed)
    order = sorted(range(len(items)), key=lambda index: hmac.digest(key, f"{label}:{index}".encode(), "sha256"))
    return [items[index] for index in order]


def pouch_of(game: Game) -> list[Tile]:
    """The tile set in its own order, less the first copy of each tile that has left the game."""
    pouch = list(board_of(game.setup.tile_set.tiles))
    for played in game.play.rounds:
        for tile in (played.board[at] for at in played.swept):
            pouch.remove(Tile(tile.letter, tile.bonus))
    if game.play.lightning:
        pouch.remove(Tile(LIGHTNING))
    return pouch


def deal_tiles(game: Game, seed: str, count: int) -> Board:
    return tuple(shuffle(pouch_of(game), seed, f"tiles:{game.version + 1}")[:count])


def deal_cards(game: Game, seed: str) -> dict[int, tuple[int, ...]]:
    """One shuffle of the deck, handed out from the top in seat order, to those who stayed and hold cards."""
    deck = iter(shuffle(game.setup.tile_set.cards, seed, f"cards:{game.version + 1}"))
    counts = {seat: game.play.seats[seat - 1].cards for seat in game.play.active}
    return {seat: tuple(next(deck) for _ in range(count)) for seat, count in counts.items() if count}
