"""The pairing methods. Each is one entry in `METHODS`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from tournaments.rules import planning
from tournaments.rules.costs import Costs, Tables
from tournaments.rules.dice import Dice
from tournaments.rules.rounds import Entrant, Round
from tournaments.rules.search import improve


@dataclass(frozen=True)
class PairingMethod:
    """`seat` takes the costs, the players, the earlier rounds, the number of rounds planned, and the dice.

    With `by_points`, a difference in points is a cost, the leaders have table 1, and a changed result outdates a draft.
    With `by_season`, a meeting in another tournament of the season is a cost.
    """

    label: str
    seat: Callable[[Costs, Sequence[Entrant], Sequence[Round], int, Dice], Tables]
    by_points: bool = False
    by_season: bool = False


def _swiss(costs: Costs, players: Sequence[Entrant], earlier: Sequence[Round], rounds: int, dice: Dice) -> Tables:
    starts = [planning.in_order(costs, sorted(range(len(players)), key=lambda at: -players[at].points))]
    matrices = [costs.matrix]
    if costs.width == 2 and planning.is_crowded(costs, rounds):
        # Near a round robin, like with like can leave no way to finish: two triangles of players yet to meet.
        ahead = max(min(rounds - len(earlier), planning.MOST_ROUNDS_SEARCHED) - 1, 0)
        starts += [planning.random_round(costs, dice) for _ in range(ahead)]
        matrices += [costs.repeats_only()] * ahead
    return improve(costs, matrices, starts, dice)[0]


def _mix(costs: Costs, players: Sequence[Entrant], earlier: Sequence[Round], rounds: int, dice: Dice) -> Tables:
    if not planning.is_crowded(costs, rounds):
        return improve(costs, [costs.matrix], [planning.random_round(costs, dice)], dice)[0]
    if earlier:
        return planning.later_round(costs, [player.id for player in players], earlier, rounds, dice)
    tables = planning.first_round(costs, [player.group_key for player in players], rounds, dice)
    if costs.of(tables) >= costs.repeat:  # the plan seats two who must be kept apart
        return improve(costs, [costs.matrix], [tables], dice)[0]
    return tables


METHODS = {
    "swiss": PairingMethod("Swiss: like plays like", _swiss, by_points=True),
    "mix": PairingMethod("Mix: meet the most people", _mix, by_season=True),
}

if TYPE_CHECKING:
    Method = str
else:
    Method = Literal[*METHODS]  # for parsing and the API's schema; mypy cannot follow it
