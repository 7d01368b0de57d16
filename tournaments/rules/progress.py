"""How far a table has got, from its result and its game."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from tournaments.rules.state import Table


class GameProgress(Struct, frozen=True):
    """What a tournament needs to know of a game, which its own log does not hold."""

    begun: bool = False
    running: bool = True
    void: bool = False
    paused: bool = False
    disputed: bool = False


Games = Mapping[str | None, GameProgress]  # by id


class Status(StrEnum):
    DRAFT = "draft"
    NOT_BEGUN = "not begun"
    PLAYING = "playing"
    PAUSED = "paused"
    CASE_OPEN = "case open"
    FINISHED = "finished"
    ON_PAPER = "on paper"
    VOID = "void"


def is_void(table: Table, games: Games) -> bool:
    """Its game was voided, and no paper result has taken its place."""
    return table.game in games and games[table.game].void and not table.scores


def is_running(table: Table, games: Games) -> bool:
    return table.game in games and games[table.game].running


def has_begun(table: Table, games: Games) -> bool:
    """Whether changing its players would lose play. A void game has none to lose."""
    return bool(table.scores) or (is_running(table, games) and games[table.game].begun)


def status_of(table: Table, games: Games) -> Status:
    game = games.get(table.game)
    if game is None:
        return Status.DRAFT
    if game.disputed:
        return Status.CASE_OPEN
    if table.scores:
        return Status.FINISHED if table.head else Status.ON_PAPER
    if game.void:
        return Status.VOID
    if game.paused:
        return Status.PAUSED
    return Status.PLAYING if game.begun else Status.NOT_BEGUN
