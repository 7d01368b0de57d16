"""Lower the cost of one round, or of several together, by swapping players between tables (tabu search)."""

from collections.abc import Sequence
from itertools import combinations

from tournaments.rules.costs import Costs, Matrix, Tables
from tournaments.rules.dice import Dice

# Every limit counts steps, never time, so that a slow machine gives the same draft as a fast one.
SWAPS_FOR_REPEATS = 1_500_000
SWAPS_FOR_THE_REST = 400_000
MOVERS = 8
PATIENCE_PER_CHAIR = 6
SWEEPS = 12


class _Seating:
    """One round under search. `load[p][t]` is what player p costs with the players now at table t."""

    def __init__(self, matrix: Matrix, tables: Tables) -> None:
        self.matrix = [row[:] for row in matrix]
        self.tables = [table[:] for table in tables]
        self.table_of = [0] * len(matrix)
        for number, table in enumerate(tables):
            for player in table:
                self.table_of[player] = number
        self.load = [[sum([row[other] for other in table]) for table in tables] for row in matrix]
        self.barred_until = [[0] * len(tables) for _ in matrix]

    def own_costs(self) -> list[int]:
        return [load[table] for load, table in zip(self.load, self.table_of, strict=True)]

    def changes(self, a: int) -> list[int]:
        """Return the change in cost from swapping `a` with each player. It means nothing for a's own table."""
        home, mine = self.table_of[a], self.load[a]
        now = mine[home]
        return [
            mine[table] - now + load[home] - load[table] - 2 * cost
            for load, table, cost in zip(self.load, self.table_of, self.matrix[a], strict=True)
        ]

    def swap(self, a: int, b: int) -> None:
        first, second = self.table_of[a], self.table_of[b]
        self.tables[first][self.tables[first].index(a)] = b
        self.tables[second][self.tables[second].index(b)] = a
        self.table_of[a], self.table_of[b] = second, first
        for load, with_a, with_b in zip(self.load, self.matrix[a], self.matrix[b], strict=True):
            if with_a != with_b:
                load[first] += with_b - with_a
                load[second] += with_a - with_b

    def charge(self, a: int, b: int, amount: int) -> None:
        for one, other in ((a, b), (b, a)):
            self.matrix[one][other] += amount
            self.load[one][self.table_of[other]] += amount


class _Search:
    """Rounds searched together: a pair seated in one of them costs a repeat in each of the others."""

    def __init__(self, costs: Costs, matrices: Sequence[Matrix], rounds: Sequence[Tables]) -> None:
        self.costs = costs
        self.seatings = [_Seating(matrix, tables) for matrix, tables in zip(matrices, rounds, strict=True)]
        self.total = 0
        for seating in self.seatings:
            # Added before this round charges the others, so that a pair shared by two rounds counts once.
            self.total += sum(seating.own_costs()) // 2
            for table in seating.tables:
                for a, b in combinations(table, 2):
                    self._charge_others(seating, a, b, costs.repeat)

    def rounds(self) -> list[Tables]:
        return [[table[:] for table in seating.tables] for seating in self.seatings]

    def descend(self) -> None:
        """Make swaps that lower the cost, until there are none."""
        for _ in range(SWEEPS):
            before = self.total
            for seating in self.seatings:
                table_of = seating.table_of
                for a in range(self.costs.chairs):
                    changes = enumerate(seating.changes(a))
                    gains = [(change, b) for b, change in changes if change < 0 and table_of[b] != table_of[a]]
                    if gains:
                        change, b = min(gains)
                        self._swap(seating, a, b, change)
            if self.total == before:
                return

    def wander(self, dice: Dice) -> list[Tables]:
        """Make the best swap even when it costs more, never straight back, and return the cheapest rounds seen."""
        chairs = self.costs.chairs
        best, least, improved = self.rounds(), self.total, 0
        for step in range(1, SWAPS_FOR_REPEATS // (MOVERS * chairs)):
            if least >= self.costs.repeat:
                last = improved + PATIENCE_PER_CHAIR * chairs * chairs
            else:
                last = min(improved + PATIENCE_PER_CHAIR * chairs, SWAPS_FOR_THE_REST // (MOVERS * chairs))
            if least == 0 or step > last:
                break
            self._step(step, least, dice)
            if self.total < least:
                best, least, improved = self.rounds(), self.total, step
        return best

    def _step(self, step: int, least: int, dice: Dice) -> None:
        options: list[tuple[_Seating, int, int]] = []
        lowest = 0
        for seating, a in dice.sample(self._movers(), MOVERS):
            table_of, barred = seating.table_of, seating.barred_until
            home = table_of[a]
            for b, change in enumerate(seating.changes(a)):
                if (options and change > lowest) or table_of[b] == home:
                    continue
                if (barred[a][table_of[b]] > step or barred[b][home] > step) and self.total + change >= least:
                    continue
                if not options or change < lowest:
                    options, lowest = [], change
                options.append((seating, a, b))
        if options:
            seating, a, b = options[dice.below(len(options))]
            for player in (a, b):
                seating.barred_until[player][seating.table_of[player]] = step + 3 + dice.below(8)
            self._swap(seating, a, b, lowest)

    def _movers(self) -> list[tuple[_Seating, int]]:
        """Return the players in a repeat or, if there is none, all who cost anything."""
        floor = self.costs.repeat if self.total >= self.costs.repeat else 1
        return [
            (seating, player)
            for seating in self.seatings
            for player, cost in enumerate(seating.own_costs())
            if cost >= floor
        ]

    def _swap(self, seating: _Seating, a: int, b: int, change: int) -> None:
        if len(self.seatings) > 1:
            for leaver, comer in ((a, b), (b, a)):
                for other in seating.tables[seating.table_of[leaver]]:
                    if other != leaver:
                        self._charge_others(seating, leaver, other, -self.costs.repeat)
                        self._charge_others(seating, comer, other, self.costs.repeat)
        seating.swap(a, b)
        self.total += change

    def _charge_others(self, seating: _Seating, a: int, b: int, amount: int) -> None:
        if self.costs.meets_once(a, b):
            for other in self.seatings:
                if other is not seating:
                    other.charge(a, b, amount)


def improve(costs: Costs, matrices: Sequence[Matrix], rounds: Sequence[Tables], dice: Dice) -> list[Tables]:
    """Return rounds that together cost no more than those given, each priced by its own matrix."""
    if costs.chairs == costs.width:
        return list(rounds)
    search = _Search(costs, matrices, rounds)
    search.descend()
    search = _Search(costs, matrices, search.wander(dice))
    search.descend()
    return search.rounds()
