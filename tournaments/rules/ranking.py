"""Points, tie-breaks and ranks, in exact fractions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

TieBreak = Literal["share", "opponents", "score"]
Decider = Literal["share", "opponents", "score", "final"]

TIE_BREAKS: tuple[TieBreak, ...] = ("share", "opponents", "score")
WIN_POINTS = 6
BYE_POINTS = 6
BYE_SHARE = 1


class Result(Struct, frozen=True):
    """One player's finish in one game. Place 1 is best, and level players have the same place."""

    entrant: str
    total: int
    place: int


class Standing(Struct, frozen=True):
    """A row of the standings.

    `decided_by` is the last tie-break needed to part this row from the ranks just above and below it,
    or None if points were enough. `shared` says that another row has the same rank.
    """

    entrant: str
    points: Fraction
    share: Fraction
    opponents: Fraction
    score: int
    games: int
    byes: int
    rank: int = 1
    shared: bool = False
    decided_by: Decider | None = None


def game_points(game: Sequence[Result]) -> dict[str, Fraction]:
    """Give each player 6 times the fraction of opponents placed lower, a level opponent counting half."""
    if len(game) < 2 or len({result.entrant for result in game}) < len(game):
        raise ValueError("A game needs at least 2 players, each listed once.")
    points = {}
    for result in game:
        lower = sum(other.place > result.place for other in game)
        level = sum(other.place == result.place for other in game) - 1
        points[result.entrant] = WIN_POINTS * (lower + Fraction(level, 2)) / (len(game) - 1)
    return points


def standings(
    entrants: Iterable[str],
    games: Iterable[Sequence[Result]],
    byes: Iterable[str] = (),
    tie_breaks: Sequence[TieBreak] = TIE_BREAKS,
) -> list[Standing]:
    """Rank the entrants, best first. Rows that share a rank keep the order of `entrants`.

    `byes` names an entrant once per bye. A player left out of `entrants` gets no row, but still counts as an opponent.
    """
    if not set(tie_breaks) <= set(TIE_BREAKS) or len(set(tie_breaks)) < len(tie_breaks):
        raise ValueError(f"The tie-breaks are {', '.join(TIE_BREAKS)}, each used at most once.")

    def merit(row: Standing) -> tuple[Fraction | int, ...]:
        return (row.points, *(getattr(row, name) for name in tie_breaks))

    rows = sorted(_tally(entrants, games, byes), key=merit, reverse=True)
    ranks = [list(level) for _, level in groupby(rows, merit)]
    ranked: list[Standing] = []
    for at, level in enumerate(ranks):
        rivals = [other[0] for other in ranks[max(at - 1, 0) : at + 2] if other is not level]
        decided_by = _decider(level[0], rivals, tie_breaks)
        rank = len(ranked) + 1
        ranked += [replace(row, rank=rank, shared=len(level) > 1, decided_by=decided_by) for row in level]
    return ranked


def _decider(row: Standing, rivals: Sequence[Standing], tie_breaks: Sequence[TieBreak]) -> TieBreak | None:
    level = [rival for rival in rivals if rival.points == row.points]
    decider = None
    for name in tie_breaks:
        if level:
            decider = name
            level = [rival for rival in level if getattr(rival, name) == getattr(row, name)]
    return decider


class _Record(Struct):
    points: Fraction = Fraction(0)
    share: Fraction = Fraction(0)
    score: int = 0
    games: int = 0
    byes: int = 0
    met: list[str] = []


def _tally(entrants: Iterable[str], games: Iterable[Sequence[Result]], byes: Iterable[str]) -> list[Standing]:
    records: defaultdict[str, _Record] = defaultdict(_Record)
    for game in games:
        points = game_points(game)
        mean = Fraction(sum(result.total for result in game), len(game))
        for result in game:
            record = records[result.entrant]
            record.points += points[result.entrant]
            record.share += result.total / mean if mean > 0 else 1
            record.score += result.total
            record.games += 1
            record.met += [other.entrant for other in game if other is not result]
    for entrant in byes:
        record = records[entrant]
        record.points += BYE_POINTS
        record.share += BYE_SHARE
        record.byes += 1

    rows = []
    for entrant in dict.fromkeys(entrants):
        record = records[entrant]
        opponents = Fraction(sum(records[other].points for other in record.met), len(record.met) or 1)
        rows.append(Standing(entrant, record.points, record.share, opponents, record.score, record.games, record.byes))
    return rows
