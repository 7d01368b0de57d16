"""A season's table: each player's best results added up, with ties parted by countback."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from results.seasons.rules.points import Finish, Terms, points_for


class Result(Struct, frozen=True):
    """One that is not `counted` is outside the player's best."""

    tournament: str
    place: int
    points: Fraction
    counted: bool = True


class Countback(Struct, frozen=True):
    """Level on points with `rival`, and parted by how often each finished in `place`."""

    rival: str
    place: int
    times: int
    rival_times: int


class Row(Struct, frozen=True):
    """`countbacks` part it from the ranks just above and below. `shared` says that another row has the same rank."""

    player: str
    points: Fraction
    results: tuple[Result, ...]
    rank: int = 1
    shared: bool = False
    countbacks: tuple[Countback, ...] = ()


def season_table(tournaments: Mapping[str, Sequence[Finish]], terms: Terms) -> list[Row]:
    """Best first. `tournaments` are in the order played, and so is each row's `results`."""
    results: defaultdict[str, list[Result]] = defaultdict(list)
    for tournament, finishes in tournaments.items():
        for finish, points in zip(finishes, points_for(finishes, terms), strict=True):
            results[finish.player].append(Result(tournament, finish.place, points))
    rows = sorted((_row(player, own, terms.best) for player, own in results.items()), key=_order)
    levels = [list(level) for _, level in groupby(rows, _order)]
    table: list[Row] = []
    for at, level in enumerate(levels):
        rivals = [other[0] for other in levels[max(at - 1, 0) : at + 2] if other is not level]
        countbacks = tuple(_countback(level[0], rival) for rival in rivals if rival.points == level[0].points)
        rank = len(table) + 1
        table += [replace(row, rank=rank, shared=len(level) > 1, countbacks=countbacks) for row in level]
    return table


def _row(player: str, results: list[Result], best: int | None) -> Row:
    """Of results worth the same, the earlier counts."""
    counted = sorted(results, key=lambda result: -result.points)[:best]
    counted_in = {result.tournament for result in counted}
    marked = tuple(replace(result, counted=result.tournament in counted_in) for result in results)
    return Row(player, sum((result.points for result in counted), Fraction(0)), marked)


def _order(row: Row) -> tuple[Fraction, list[float]]:
    """More points, then more first places, then more second places, and so on, over every tournament played."""
    places: list[float] = sorted(result.place for result in row.results)
    return -row.points, [*places, inf]


def _countback(row: Row, rival: Row) -> Countback:
    times = Counter(result.place for result in row.results)
    rival_times = Counter(result.place for result in rival.results)
    place = min(place for place in times | rival_times if times[place] != rival_times[place])
    return Countback(rival.player, place, times[place], rival_times[place])
