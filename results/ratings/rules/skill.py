"""Weng and Lin's Bradley–Terry model, on the scale of chess and Scrabble ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

FIRST_RATING = 1500.0
LOWEST_START = 1
HIGHEST_START = 4000
FIRST_UNCERTAINTY = 200.0
PROVISIONAL_ABOVE = 140.0
LUCK = 125.0  # so that a player who is 200 ahead wins three games in four, as with Elo
DRIFT = 10.0  # uncertainty that each game adds, so that a rating never stops moving

_MODEL = BradleyTerryFull(mu=FIRST_RATING, sigma=FIRST_UNCERTAINTY, beta=LUCK, tau=DRIFT)


class Skill(NamedTuple):
    """`uncertainty` is one standard deviation of the `mean`."""

    mean: float
    uncertainty: float
    games: int

    @property
    def rating(self) -> int:
        return round(self.mean)

    @property
    def provisional(self) -> bool:
        return self.uncertainty > PROVISIONAL_ABOVE


NEWCOMER = Skill(FIRST_RATING, FIRST_UNCERTAINTY, games=0)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Each player's skill after one game. Who sat where makes no difference, even to the last digit."""
    order = sorted(range(len(skills)), key=lambda seat: (places[seat], skills[seat]))
    teams = [[_MODEL.rating(skills[seat].mean, skills[seat].uncertainty)] for seat in order]
    rated = dict(zip(order, _MODEL.rate(teams, ranks=[places[seat] for seat in order]), strict=True))
    return [Skill(rated[seat][0].mu, rated[seat][0].sigma, skill.games + 1) for seat, skill in enumerate(skills)]
