"""The priorities of pairing, as one whole number for each two players who might share a table.

Players are numbered from 0. Every table is filled to the same width with *empty chairs*, numbered after the players.
To sit with one is to sit at a small table or, at size 2, to have the bye, so those are costs of pairs too.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from tournaments.rules.rounds import Entrant, Meetings, Round, meetings

Matrix = list[list[int]]
Tables = list[list[int]]


class Costs:
    """Each weight is more than a round can cost in all the priorities below it, so none is traded for a lesser one."""

    def __init__(
        self,
        players: Sequence[Entrant],
        earlier: Sequence[Round],
        width: int,
        by_points: bool,
        pots: Tables | None = None,
        met_elsewhere: Meetings | None = None,
    ) -> None:
        """In a seeded round, each table should take one player from each of the `pots`.

        Meetings elsewhere take the place of like with like, and count by their squares, so that they are spread.
        """
        self.players = len(players)
        self.width = width
        self.chairs = -(-self.players // width) * width
        self._has_bye = width == 2 and self.chairs > self.players

        # Games pay whole and half points.
        halves = [int(2 * player.points) if by_points else 0 for player in players]
        self._levels = _above_least(halves)
        met_elsewhere = met_elsewhere or {}
        span = max(self._levels) + bool(pots) + max(met_elsewhere.values(), default=0)
        pairs = self.chairs * width
        rounds = len(earlier) + 1
        self._unlike = width * width * rounds
        self._leader_bye = self._unlike * (pairs * span * span + 1)
        self.same_group = self._leader_bye * (span + 1)
        self._absentee_bye = self.same_group * pairs
        self.repeat = self._absentee_bye * rounds
        self._kept_apart = self.repeat * pairs * rounds
        self._second_bye = self._kept_apart * (pairs if any(player.apart for player in players) else 1)
        self._two_empty = self._second_bye * pairs * rounds

        self.matrix: Matrix = [[0] * self.chairs for _ in range(self.chairs)]
        self._price_opponents(players, earlier)
        self._price_empty_chairs([player.id for player in players], earlier)
        number = {player.id: at for at, player in enumerate(players)}
        apart = {(at, number[other]) for at, player in enumerate(players) for other in player.apart if other in number}
        self._add(self._kept_apart, {(min(pair), max(pair)) for pair in apart})
        self._add(self._unlike, (pair for pot in pots or () for pair in combinations(pot, 2)))
        for (first, second), count in met_elsewhere.items():
            if first in number and second in number:
                self._add(self._unlike * count * count, [(number[first], number[second])])
        self.has_history = bool(met_elsewhere)

    def of(self, tables: Tables) -> int:
        return sum(self.matrix[a][b] for table in tables for a, b in combinations(table, 2))

    def repeats_only(self) -> Matrix:
        """Return the matrix without the priorities below repeats."""
        return [[cost - cost % self.repeat for cost in row] for row in self.matrix]

    def meets_once(self, a: int, b: int) -> bool:
        """Say whether seating these two together twice is a repeat. A second bye is; a second small table is not."""
        return self._has_bye or max(a, b) < self.players

    def _add(self, cost: int, pairs: Iterable[tuple[int, int]]) -> None:
        for a, b in pairs:
            self.matrix[a][b] += cost
            self.matrix[b][a] += cost

    def _price_opponents(self, players: Sequence[Entrant], earlier: Sequence[Round]) -> None:
        met = meetings(earlier)
        groups = [player.group_key for player in players]
        for a, b in combinations(range(self.players), 2):
            first, second = players[a].id, players[b].id
            cost = self.repeat * met.get((first, second) if first < second else (second, first), 0)
            if groups[a] and groups[a] == groups[b]:
                cost += self.same_group
            cost += self._unlike * (self._levels[a] - self._levels[b]) ** 2
            self.matrix[a][b] = self.matrix[b][a] = cost

    def _price_empty_chairs(self, ids: Sequence[str], earlier: Sequence[Round]) -> None:
        prices = self._bye_prices(ids, earlier) if self._has_bye else _small_tables(ids, earlier, self.width)
        for empty in range(self.players, self.chairs):
            for other in range(empty):
                cost = prices[other] if other < self.players else self._two_empty
                self.matrix[empty][other] = self.matrix[other][empty] = cost

    def _bye_prices(self, ids: Sequence[str], earlier: Sequence[Round]) -> list[int]:
        # Missing a round leaves a player low in the standings. That must not be a way to a bye's free points.
        byes = Counter(entrant for played in earlier for entrant in played.byes)
        games = Counter(entrant for played in earlier for table in played.tables for entrant in table)
        extra = _above_least([byes[entrant] for entrant in ids])
        missed = _above_least([len(earlier) - games[entrant] - byes[entrant] for entrant in ids])
        return [
            self._second_bye * extra[at] + self._absentee_bye * missed[at] + self._leader_bye * self._levels[at]
            for at in range(len(ids))
        ]


def _small_tables(ids: Sequence[str], earlier: Sequence[Round], width: int) -> list[int]:
    small = Counter(entrant for played in earlier for table in played.tables if len(table) < width for entrant in table)
    return _above_least([small[entrant] for entrant in ids])


def _above_least(counts: Sequence[int]) -> list[int]:
    least = min(counts)
    return [count - least for count in counts]
