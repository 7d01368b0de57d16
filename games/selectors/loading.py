"""Finding a game, and folding its log."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from typing import NamedTuple

from clubs.callers import Caller
from clubs.dictionaries import is_listed
from clubs.models import display_name
from eventlog import statements
from eventlog.folds import Folds
from eventlog.refusals import BadValue, Missing
from eventlog.rows import by_key, refresh
from games.models import GameRow, Seed
from games.rules import Game, World, replay
from games.rules.history import log_of

folds = Folds[Game](replay, size=200)
SEATED = "SELECT id, name, tag FROM clubs_player WHERE id IN (SELECT player FROM games_seatrow WHERE game_id = %s)"

Players = dict[str, tuple[str, str]]  # each one's name and tag, by id


class GameRows(NamedTuple):
    row: GameRow
    players: Players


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


def open_to(caller: Caller, row: GameRow | None) -> GameRow:
    """Another club's game is as missing as one that never was, and so is another table's."""
    if row and row.club_id == caller.club and caller.game in (None, row.pk):
        return row
    raise Missing("unknown_game", "There is no such game, or this token does not open it.")


def find_row(caller: Caller, game_id: str) -> GameRow:
    return open_to(caller, by_key(GameRow, game_id))


def seed_of(row: GameRow) -> str | None:
    return _seed(row.pk) if row.mode == "online" else None


@lru_cache(maxsize=200)
def _seed(game_id: str) -> str:
    return Seed.objects.values_list("value", flat=True).get(pk=game_id)


def _players(seated: statements.Statement) -> Players:
    return {player: (name, tag) for player, name, tag in seated.rows()}


def with_log(rows: GameRows, row_is_current: bool = True) -> LoadedGame:
    row = rows.row
    head, game = folds.fold(row.pk, row.head if row_is_current else None, row.erasures)
    seats = [rows.players[player] for player in row.players]
    names = tuple(display_name(name, tag) for name, tag in seats)
    return LoadedGame(row, game, head, names, plain_names=tuple(name for name, _ in seats))


def load(row: GameRow, row_is_current: bool = False) -> LoadedGame:
    return with_log(GameRows(row, _players(statements.send(SEATED, [row.pk]))), row_is_current)


def load_afresh(row: GameRow) -> LoadedGame:
    """The row is read again too. In a transaction, it and the names take one round trip."""
    seated = statements.send(SEATED, [row.pk])
    refresh(row)
    return with_log(GameRows(row, _players(seated)))


def find_rows(caller: Caller, game_id: str) -> GameRows:
    """In a transaction, they take one round trip."""
    seated = statements.send(SEATED, [game_id])
    return GameRows(find_row(caller, game_id), _players(seated))


def find_game(caller: Caller, game_id: str) -> LoadedGame:
    return with_log(find_rows(caller, game_id))
