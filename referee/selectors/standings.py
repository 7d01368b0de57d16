"""What a change to a game does to its places, and to its tournament's standings."""

from msgspec import Struct

from clubs.names import player_names
from eventlog import store
from eventlog.facts import SERVER, Entry
from games.rules import Game
from games.selectors.loading import LoadedGame
from tournaments.rules import history
from tournaments.rules.events import ResultRecorded
from tournaments.rules.placings import standings_of
from tournaments.rules.results import follow_game
from tournaments.rules.state import Tournament
from tournaments.selectors.loading import folds


class Shift(Struct):
    """Of a player's points, place or rank."""

    player: str
    name: str
    before: int
    after: int


class Consequences(Struct):
    """Only what changes. `points` are totals once the game has finished, and `ranks` are in its tournament."""

    points: list[Shift]
    places: list[Shift]
    ranks: list[Shift]


def _moves(loaded: LoadedGame, before: list[int], after: list[int]) -> list[Shift]:
    seats = zip(loaded.game.setup.players, loaded.game.numbers, before, after, strict=True)
    return [Shift(player, loaded.name(seat), was, now) for player, seat, was, now in seats if was != now]


def points_moves(loaded: LoadedGame, before: Game, after: Game) -> list[Shift]:
    if before.result and after.result:
        return _moves(loaded, list(before.result.totals), list(after.result.totals))
    return _moves(loaded, list(map(before.points, before.numbers)), list(map(after.points, after.numbers)))


def consequences(loaded: LoadedGame, before: Game, after: Game) -> Consequences:
    """`after` is a moment of the game's log, or a preview."""
    points = points_moves(loaded, before, after)
    if not (points and before.result and after.result):
        return Consequences(points, [], [])
    places = _moves(loaded, list(before.result.places), list(after.result.places))
    return Consequences(points, places, _rank_moves(loaded, before, after) if loaded.row.tournament else [])


def _tournament_then(loaded: LoadedGame, before: Game) -> Tournament:
    """Just before it heard of the game's next change; or as it is, if there has been none."""
    if before.version == loaded.game.version:
        return folds.fold(loaded.row.tournament)[1]
    entries = []
    for entry in store.read_entries(loaded.row.tournament)[1]:
        event = entry.event
        if isinstance(event, ResultRecorded) and event.game == loaded.row.pk and event.version > before.version:
            break
        entries.append(entry)
    return history.replay(entries)


def _rank_moves(loaded: LoadedGame, before: Game, after: Game) -> list[Shift]:
    state = _tournament_then(loaded, before)
    recorded = follow_game(state, loaded.row.pk, after, loaded.head)
    changed = history.replay(
        [Entry(state.version, state.version, store.now(), SERVER, each) for each in recorded], state
    )
    ranks = {row.entrant: row.rank for row in standings_of(state)}
    moved = [row for row in standings_of(changed) if row.rank != ranks[row.entrant]]
    names = player_names(row.entrant for row in moved)
    return [Shift(row.entrant, names[row.entrant], ranks[row.entrant], row.rank) for row in moved]
