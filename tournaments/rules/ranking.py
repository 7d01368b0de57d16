"""Points, tie-breaks and ranks, in exact fractions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, permutations
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

TieBreak = Literal["share", "opponents", "score", "spread", "wins", "head_to_head"]
Decider = Literal[TieBreak, "no_shows", "final", "knockout", "director"]

TIE_BREAKS: tuple[TieBreak, ...] = ("share", "opponents", "score")  # the default
EVERY_TIE_BREAK: tuple[TieBreak, ...] = get_args(TieBreak)
WIN_POINTS = 6
BYE_POINTS = 6
BYE_SHARE = 1


class Result(Struct, frozen=True):
    """One player's finish in one game. Place 1 is best, and level players have the same place.

    One who never `came` is placed last. The others beat them, and they get nothing.
    """

    entrant: str
    total: int
    place: int
    came: bool = True


class Standing(Struct, frozen=True):
    """A row of the standings.

    `decided_by` is the last tie-break needed to part this row from the ranks just above and below it,
    or None if points were enough. `shared` says that another row has the same rank.
    `points` include the `adjustment`. A row that is not `ranked` comes after all that are.
    A win by walkover is worth a bye. Of those who are level on points, whoever has fewer `no_shows` comes first.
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
    spread: Fraction = Fraction(0)
    wins: Fraction = Fraction(0)
    head_to_head: int = 0
    adjustment: int = 0
    ranked: bool = True
    walkovers: int = 0
    no_shows: int = 0


def game_points(game: Sequence[Result]) -> dict[str, Fraction]:
    """Give each player 6 times the fraction of opponents placed lower, a level opponent counting half."""
    if len(game) < 2 or len({result.entrant for result in game}) < len(game):
        raise ValueError("A game needs at least 2 players, each listed once.")
    points = {}
    for result in game:
        lower = sum(other.place > result.place for other in game)
        level = sum(other.place == result.place for other in game) - 1
        beaten = lower + Fraction(level, 2) if result.came else Fraction(0)
        points[result.entrant] = WIN_POINTS * beaten / (len(game) - 1)
    return points


def standings(
    entrants: Iterable[str],
    games: Iterable[Sequence[Result]],
    byes: Iterable[str] = (),
    tie_breaks: Sequence[TieBreak] = TIE_BREAKS,
    adjustments: Mapping[str, int] | None = None,
) -> list[Standing]:
    """Rank the entrants, best first. Rows that share a rank keep the order of `entrants`.

    `byes` names an entrant once per bye. A player left out of `entrants` gets no row, but still counts as an opponent.
    `adjustments` are added to their entrants' points, and change no opponent's tie-break.
    """
    games = list(games)
    return rank(tally(entrants, games, byes, adjustments or {}), games, tie_breaks)


def rank(rows: list[Standing], games: Sequence[Sequence[Result]], tie_breaks: Sequence[TieBreak]) -> list[Standing]:
    if not set(tie_breaks) <= set(EVERY_TIE_BREAK) or len(set(tie_breaks)) < len(tie_breaks):
        raise ValueError(f"The tie-breaks are {', '.join(EVERY_TIE_BREAK)}, each used at most once.")
    if "head_to_head" in tie_breaks:
        rows = _with_head_to_head(rows, games, tie_breaks[: tie_breaks.index("head_to_head")])
    merit = partial(_merit, tie_breaks)
    ranks = [list(level) for _, level in groupby(sorted(rows, key=merit, reverse=True), merit)]
    ranked: list[Standing] = []
    for at, level in enumerate(ranks):
        rivals = [other[0] for other in ranks[max(at - 1, 0) : at + 2] if other is not level]
        decided_by = _decider(level[0], rivals, tie_breaks)
        number = len(ranked) + 1
        ranked += [replace(row, rank=number, shared=len(level) > 1, decided_by=decided_by) for row in level]
    return ranked


def _merit(tie_breaks: Sequence[TieBreak], row: Standing) -> tuple[Fraction | int, ...]:
    return (row.points, -row.no_shows, *(getattr(row, name) for name in tie_breaks))


def _with_head_to_head(
    rows: list[Standing], games: Sequence[Sequence[Result]], earlier_tie_breaks: Sequence[TieBreak]
) -> list[Standing]:
    """Among players who are still level: the times that each placed above another, less the times below."""
    merits = {row.entrant: _merit(earlier_tie_breaks, row) for row in rows}
    balance: defaultdict[str, int] = defaultdict(int)
    for game in games:
        for above, below in permutations([result for result in game if result.came and result.entrant in merits], 2):
            if above.place < below.place and merits[above.entrant] == merits[below.entrant]:
                balance[above.entrant] += 1
                balance[below.entrant] -= 1
    return [replace(row, head_to_head=balance[row.entrant]) for row in rows]


def _decider(row: Standing, rivals: Sequence[Standing], tie_breaks: Sequence[TieBreak]) -> Decider | None:
    level = [rival for rival in rivals if rival.points == row.points]
    decider = None
    names: list[Decider] = ["no_shows", *tie_breaks]
    for name in names:
        if level:
            decider = name
            level = [rival for rival in level if getattr(rival, name) == getattr(row, name)]
    return decider


class _Record(Struct):
    points: Fraction = Fraction(0)
    share: Fraction = Fraction(0)
    spread: Fraction = Fraction(0)
    wins: Fraction = Fraction(0)
    score: int = 0
    games: int = 0
    byes: int = 0
    walkovers: int = 0
    no_shows: int = 0
    met: list[str] = []

    def win_without_playing(self) -> None:
        self.points += BYE_POINTS
        self.share += BYE_SHARE
        self.wins += 1


def tally(
    entrants: Iterable[str], games: Iterable[Sequence[Result]], byes: Iterable[str], adjustments: Mapping[str, int]
) -> list[Standing]:
    """A row for each entrant, in the order given and not yet ranked."""
    records: defaultdict[str, _Record] = defaultdict(_Record)
    for game in games:
        _count_game(records, game)
    for entrant in byes:
        records[entrant].win_without_playing()
        records[entrant].byes += 1

    rows = []
    for entrant in dict.fromkeys(entrants):
        record = records[entrant]
        adjustment = adjustments.get(entrant, 0)
        row = Standing(
            entrant,
            points=record.points + adjustment,
            share=record.share,
            opponents=Fraction(sum(records[other].points for other in record.met), len(record.met) or 1),
            score=record.score,
            games=record.games,
            byes=record.byes,
            spread=record.spread,
            wins=record.wins,
            adjustment=adjustment,
            walkovers=record.walkovers,
            no_shows=record.no_shows,
        )
        rows.append(row)
    return rows


def _count_game(records: defaultdict[str, _Record], table: Sequence[Result]) -> None:
    """Points are shared out over the whole table, and tie-breaks only over those who came."""
    points = game_points(table)
    game = [result for result in table if result.came]
    for result in table:
        records[result.entrant].no_shows += not result.came
    if len(game) == 1:
        records[game[0].entrant].win_without_playing()
        records[game[0].entrant].walkovers += 1
        return
    scored = sum(result.total for result in game)
    best = min(result.place for result in game)
    winners = sum(result.place == best for result in game)
    for result in game:
        record = records[result.entrant]
        record.points += points[result.entrant]
        record.share += Fraction(result.total * len(game), scored) if scored > 0 else 1
        record.spread += Fraction(result.total * len(game) - scored, len(game) - 1)
        if result.place == best:
            record.wins += Fraction(1, winners)
        record.score += result.total
        record.games += 1
        record.met += [other.entrant for other in game if other is not result]
