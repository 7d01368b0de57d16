"""What each entrant has to show for each kind of prize."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tournaments.rules.ranking import WIN_POINTS, Result, Standing, game_points

_TEN_TO_ONE = 400  # the lead in rating at which a player is expected to finish ahead ten times as often as behind


class Played(NamedTuple):
    """One table's result. `words` holds each entrant's best word and its points, unless the result is from paper."""

    game: str
    round: int
    results: Sequence[Result]
    words: Mapping[str, tuple[str, int]]


class Merit(NamedTuple):
    """A higher `value` is better, and equal values are a tie."""

    entrant: str
    value: float
    played: Played | None = None
    word: str | None = None


def by_place(standings: Iterable[Standing]) -> list[Merit]:
    return [Merit(row.entrant, -row.rank) for row in standings]


def best_words(games: Iterable[Played]) -> list[Merit]:
    return _best_of_each(
        Merit(entrant, points, played, word) for played in games for entrant, (word, points) in played.words.items()
    )


def highest_games(games: Iterable[Played]) -> list[Merit]:
    return _best_of_each(Merit(each.entrant, each.total, played) for played in games for each in played.results)


def _best_of_each(merits: Iterable[Merit]) -> list[Merit]:
    best: dict[str, Merit] = {}
    for merit in merits:
        if merit.entrant not in best or merit.value > best[merit.entrant].value:
            best[merit.entrant] = merit
    return list(best.values())


def against_rating(games: Iterable[Played], ratings: Mapping[str, float], unrated: float) -> list[Merit]:
    """Game points won, less those that the ratings before the tournament led one to expect, to two decimals.

    Someone with no rating cannot beat it. As an opponent they count as `unrated`.
    """
    surplus: dict[str, float] = defaultdict(float)
    for played in games:
        points = game_points(played.results)
        for entrant in points.keys() & ratings.keys():
            leads = [ratings[entrant] - ratings.get(other, unrated) for other in points if other != entrant]
            expected = WIN_POINTS * sum(map(_chance, leads)) / len(leads)
            surplus[entrant] += float(points[entrant]) - expected
    return [Merit(entrant, round(points, 2)) for entrant, points in surplus.items()]


def _chance(lead: float) -> float:
    return 1 / (1 + 10 ** (-lead / _TEN_TO_ONE))
