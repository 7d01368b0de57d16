"""Finding a game, and folding its log."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from clubs.callers import Caller
from clubs.dictionaries import is_listed
from clubs.players.selectors import namings
from eventlog.folds import Folds
from eventlog.refusals import BadValue, Missing
from eventlog.rows import by_key
from games.models import GameRow, Seed
from games.rules import Game, World, replay
from games.rules.history import log_of

folds = Folds[Game](replay, size=200)


@dataclass(frozen=True)
class Loaded:
    """A game, with what lives outside its log. `names` are as screens show them, with namesakes told apart."""

    row: GameRow
    game: Game
    head: str
    names: tuple[str, ...]
    plain_names: tuple[str, ...]

    def world(self, now: datetime) -> World:
        return World(now, partial(is_listed, self.game.setup.dictionary), self.names, seed_of(self.row))

    def name(self, player: int | str) -> str:
        """By seat or by id."""
        return self.names[player - 1 if isinstance(player, int) else self.game.setup.players.index(player)]

    def at(self, version: int) -> Game:
        """The game as it was after that event."""
        if not 1 <= version <= self.game.version:
            raise BadValue("bad_version", f"This game has versions 1 to {self.game.version}.")
        return replay(log_of(self.game)[:version])


def find_row(caller: Caller, game_id: str) -> GameRow:
    """Another club's game is as missing as one that never was, and so is another table's."""
    row = by_key(GameRow, game_id) if caller.game in (None, game_id) else None
    if row and row.club_id == caller.club:
        return row
    raise Missing("unknown_game", "There is no such game, or this token does not open it.")


def seed_of(row: GameRow) -> str | None:
    return Seed.objects.values_list("value", flat=True).get(pk=row.pk) if row.mode == "online" else None


def load(row: GameRow, row_is_current: bool = False) -> Loaded:
    head, game = folds.fold(row.pk, row.head if row_is_current else None)
    named = namings(row.players)
    seats = [named[player] for player in row.players]
    return Loaded(row, game, head, tuple(seat.display_name for seat in seats), tuple(seat.name for seat in seats))
