"""Finding a game, and folding its log."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from clubs.callers import Caller
from clubs.dictionaries import is_listed
from clubs.names import player_names
from eventlog import store
from eventlog.refusals import BadValue, Missing
from games.models import GameRow, Seed
from games.rules import Game, World, replay
from games.rules.history import log_of

_REMEMBERED = 200
_folded: OrderedDict[str, tuple[str, Game]] = OrderedDict()
_folded_lock = threading.Lock()


@dataclass(frozen=True)
class Loaded:
    """A game, with what lives outside its log."""

    row: GameRow
    game: Game
    head: str
    names: tuple[str, ...]

    def world(self, now: datetime) -> World:
        return World(now, partial(is_listed, self.game.setup.dictionary), self.names, seed_of(self.row))

    def at(self, version: int) -> Game:
        """The game as it was after that event."""
        if not 1 <= version <= self.game.version:
            raise BadValue("bad_version", f"This game has versions 1 to {self.game.version}.")
        return replay(log_of(self.game)[:version])


def find_row(caller: Caller, game_id: str) -> GameRow:
    """Another club's game is as missing as one that never was, and so is another table's."""
    if caller.game in (None, game_id):
        for row in GameRow.objects.filter(pk=game_id, club=caller.club):
            return row
    raise Missing("unknown_game", "There is no such game, or this token does not open it.")


def seed_of(row: GameRow) -> str | None:
    return Seed.objects.values_list("value", flat=True).get(pk=row.pk) if row.mode == "online" else None


def fold(game_id: str) -> tuple[str, Game]:
    """The head hash and the state. An earlier fold is carried on from only while the log still holds its head."""
    head, game = _folded.get(game_id, ("", None))
    records = store.read(game_id, after=game.version - 1) if game else []
    if game and records and records[0].hash == head:
        game = replay((record.entry() for record in records[1:]), game)
    else:
        records = store.read(game_id)
        game = replay(record.entry() for record in records)
    remember(game_id, records[-1].hash, game)
    return records[-1].hash, game


def remember(game_id: str, head: str, game: Game) -> None:
    with _folded_lock:
        _folded[game_id] = head, game
        _folded.move_to_end(game_id)
        if len(_folded) > _REMEMBERED:
            _folded.popitem(last=False)


def load(row: GameRow, names: dict[str, str] | None = None) -> Loaded:
    head, game = fold(row.pk)
    names = names or player_names(row.players)
    return Loaded(row, game, head, tuple(names[player] for player in row.players))
