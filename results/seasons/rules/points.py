"""What a finish in one tournament is worth to a season."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from eventlog.refusals import BadValue

Scoring = Literal["places", "game_points"]

PLACE_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
MOST_PLACES = 100
MOST_POINTS = 10_000
MOST_TOURNAMENTS = 200


class Terms(Struct, frozen=True):
    """The last of `place_points` goes to every lower place too. With no `best`, every tournament counts."""

    scoring: Scoring = "places"
    place_points: tuple[int, ...] = PLACE_POINTS
    best: int | None = None


class Finish(Struct, frozen=True):
    """A player's place in a tournament's standings. Places are counted within a division."""

    player: str
    place: int
    game_points: Fraction
    division: str | None = None


def check_terms(terms: Terms) -> None:
    if any(higher < lower for higher, lower in pairwise(terms.place_points)):
        raise BadValue("bad_place_points", "`place_points` go from first place down, and may never rise.")


def points_for(finishes: Sequence[Finish], terms: Terms) -> list[Fraction]:
    """For each finish of one tournament. Players who share a place share the points of the places that they cover."""
    if terms.scoring == "game_points":
        return [finish.game_points for finish in finishes]
    sharing = Counter((finish.division, finish.place) for finish in finishes)
    worth = {(division, place): _mean(terms, place, count) for (division, place), count in sharing.items()}
    return [worth[finish.division, finish.place] for finish in finishes]


def _mean(terms: Terms, first_place: int, places: int) -> Fraction:
    listed = terms.place_points
    covered = range(first_place, first_place + places)
    return Fraction(sum(listed[min(place, len(listed)) - 1] for place in covered), places)
