"""Find the offsets behind the `mix` schedules, and print them as the source of `tournaments/rules/offsets.py`."""

from itertools import combinations, product

from tournaments.rules.dice import Dice
from tournaments.rules.planning import MOST_CHAIRS
from tournaments.rules.schedules import shift

Row = tuple[int, ...]

RESTARTS = 30
STEPS = 3_000
HEADER = '''"""Offsets for the `mix` schedules, by (seats at a table, tables), from `python -m benchmarks.find_offsets`.

A row is a round: it says how many tables each seat has moved on from the first round. The gap between any two seats
is different in every row, so no two players meet twice (a partial difference matrix).
"""

# fmt: off
OFFSETS: dict[tuple[int, int], tuple[tuple[int, ...], ...]] = {'''


def find(width: int, tables: int) -> list[Row]:
    """Return the longest list of rows that a bounded depth-first search finds."""
    gap = {(start, shift(start, by, tables)): by for start in range(tables) for by in range(tables)}
    gaps = {
        (0, *rest): sum(1 << at * tables + gap[ends] for at, ends in enumerate(combinations((0, *rest), 2)))
        for rest in product(range(tables), repeat=width - 1)
    }
    # Multiples are a full set for a prime number of tables, and something to beat for any other.
    best: list[Row] = []
    for step in range(tables):
        row = tuple(seat * step % tables for seat in range(width))
        if not any(gaps[row] & gaps[other] for other in best):
            best.append(row)
    steps = 0

    def extend(rows: list[Row], candidates: list[Row]) -> None:
        nonlocal best, steps
        candidates = [row for row in candidates if not gaps[row] & gaps[rows[-1]]]
        if len(rows) > len(best):
            best = rows
        for at, row in enumerate(candidates):
            if steps >= STEPS or len(best) == tables or len(rows) + len(candidates) - at <= len(best):
                return
            steps += 1
            extend([*rows, row], candidates[at + 1 :])

    for seed in range(RESTARTS):
        steps = 0
        extend([(0,) * width], Dice(seed).shuffled(gaps))
    return sorted(best)


def main() -> None:
    print(HEADER)
    for width in (3, 4):
        for tables in range(width, MOST_CHAIRS // width + 1):
            rows = [f"{row}," for row in find(width, tables)]
            print(f"    ({width}, {tables}): (")
            for at in range(0, len(rows), 6):
                print("       ", *rows[at : at + 6])
            print("    ),")
    print("}\n# fmt: on")


if __name__ == "__main__":
    main()
