"""Finding a game, and folding its log."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial

from clubs.callers import Caller
from clubs.dictionaries import is_listed
from clubs.players.selectors import namings
from eventlog.folds import Folds
from eventlog.refusals import BadValue, Missing
from games.models import GameRow, Seed
from games.rules import Game, World, replay
from games.rules.history import log_of

folds = Folds[Game](replay, size=200)
_BY_ID = "SELECT * FROM games_gamerow WHERE id = %s"  # raw, since compiling it would add a tenth to every command


@dataclass(frozen=True)
class LoadedGame:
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
    for row in GameRow.objects.raw(_BY_ID, [game_id]):
        if row.club_id == caller.club and caller.game in (None, row.pk):
            return row
    raise Missing("unknown_game", "There is no such game, or this token does not open it.")


def seed_of(row: GameRow) -> str | None:
    return _seed(row.pk) if row.mode == "online" else None


@lru_cache(maxsize=200)
def _seed(game_id: str) -> str:
    return Seed.objects.values_list("value", flat=True).get(pk=game_id)


def load(row: GameRow, row_is_current: bool = False) -> LoadedGame:
    head, game = folds.fold(row.pk, row.head if row_is_current else None, row.erasures)
    by_player = namings(row.players)
    seats = [by_player[player] for player in row.players]
    names = tuple(seat.display_name for seat in seats)
    return LoadedGame(row, game, head, names, plain_names=tuple(seat.name for seat in seats))


def load_afresh(row: GameRow) -> LoadedGame:
    row.refresh_from_db()
    return load(row, row_is_current=True)


def find_game(caller: Caller, game_id: str) -> LoadedGame:
    return load(find_row(caller, game_id), row_is_current=True)
