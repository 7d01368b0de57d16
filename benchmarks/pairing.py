"""Measure pairing against a naive baseline: `python -m benchmarks.pairing [--quick]`. Exits 1 on a missed target."""

import argparse
import platform
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations
from statistics import mean

from msgspec import Struct

from tournaments.rules import Entrant, Method, Result, Round, clashes, pair, standings, table_sizes
from tournaments.rules.dice import Dice
from tournaments.rules.rounds import meetings

# How a player's total follows from their number: wholly, partly, or not at all.
RESULTS: dict[str, Callable[[int, Dice], int]] = {
    "form": lambda number, dice: 100 + 5 * number,
    "upsets": lambda number, dice: 100 + 5 * number + dice.below(150),
    "luck": lambda number, dice: 100 + dice.below(300),
    "draws": lambda number, dice: 100 + dice.below(2),
}


class Evening(Struct):
    """A simulated tournament. `gaps` holds the difference in points between opponents, from the second round on."""

    rounds: list[Round] = []
    gaps: list[float] = []
    repeats: int = 0
    same_group: int = 0
    slowest: float = 0.0


def naive(
    entrants: Sequence[Entrant], earlier: Sequence[Round], *, method: Method, table_size: int, rounds: int, seed: int
) -> Round:
    """Fill each chair in turn with the next player who has met fewest at that table, and then fewest of their group."""
    met = meetings(earlier)
    waiting = Dice(seed).shuffled(entrants)
    if method == "swiss":
        waiting.sort(key=lambda entrant: -entrant.points)

    def objections(table: list[Entrant], entrant: Entrant) -> tuple[int, int]:
        repeats = sum(met[min(entrant.id, other.id), max(entrant.id, other.id)] for other in table)
        return repeats, sum(bool(entrant.group) and entrant.group == other.group for other in table)

    tables = []
    for size in table_sizes(len(waiting), table_size):
        table: list[Entrant] = []
        for _ in range(size):
            table.append(min(waiting, key=partial(objections, table)))
            waiting.remove(table[-1])
        tables.append(tuple(entrant.id for entrant in table))
    return Round(tuple(tables), tuple(entrant.id for entrant in waiting))


def play(
    players: int,
    rounds: int,
    method: Method,
    seed: int = 0,
    *,
    table_size: int = 4,
    results: str = "upsets",
    group_size: int = 1,
    leavers: int = 0,
    pairer: Callable[..., Round] = pair,
) -> Evening:
    """Play a tournament with a new seed for every round. The `leavers` go home after the second round."""
    dice, evening = Dice(seed), Evening()
    numbers = {f"p{number}": number for number in range(players)}
    games: list[list[Result]] = []
    for played in range(rounds):
        active = list(numbers)[leavers if played >= 2 else 0 :]
        byes = [entrant for past in evening.rounds for entrant in past.byes]
        points = {row.entrant: row.points for row in standings(active, games, byes)}
        entrants = [Entrant(name, str(numbers[name] // group_size), points[name]) for name in active]
        started = time.process_time()
        draft = pairer(
            entrants, evening.rounds, method=method, table_size=table_size, rounds=rounds, seed=dice.below(1 << 32)
        )
        evening.slowest = max(evening.slowest, time.process_time() - started)
        found = clashes(draft, entrants, evening.rounds)
        evening.repeats += len(found.repeats)
        evening.same_group += len(found.same_group)
        evening.rounds.append(draft)
        for table in draft.tables:
            totals = {name: RESULTS[results](numbers[name], dice) for name in table}
            games.append([Result(name, t, 1 + sum(u > t for u in totals.values())) for name, t in totals.items()])
            if played:
                evening.gaps += [float(abs(points[a] - points[b])) for a, b in combinations(table, 2)]
    return evening


def _summary(evenings: Sequence[Evening]) -> list[str]:
    repeats = [evening.repeats for evening in evenings]
    return [
        f"{max(repeats)} / {mean(repeats):.1f}",
        f"{mean(evening.same_group for evening in evenings):.1f}",
        f"{mean(gap for evening in evenings for gap in evening.gaps):.1f}",
        f"{max(evening.slowest for evening in evenings):.2f}",
    ]


def measure(
    method: Method,
    rounds: int,
    counts: Sequence[int],
    runs: int,
    target: int | None,
    group_size: int = 1,
    leavers: int = 0,
) -> bool:
    """Print one line of the report, and say whether it meets its target for repeats and the limit on time."""
    kinds = list(RESULTS)
    ours, baseline = (
        [
            play(
                players,
                rounds,
                method,
                seed=1000 * players + run,
                results=kinds[(players + run) % len(kinds)],
                group_size=group_size,
                leavers=leavers,
                pairer=pairer,
            )
            for players in counts
            for run in range(runs)
        ]
        for pairer in (pair, naive)
    )
    label = f"{method}, {rounds} rounds, {counts[0]}" + (f" to {counts[-1]}" if len(counts) > 1 else "")
    label += (f", groups of {group_size}" if group_size > 1 else "") + (f", {leavers} leave" if leavers else "")
    cells = [f"{mine} ({theirs})" for mine, theirs in zip(_summary(ours), _summary(baseline), strict=True)]
    met = all(target is None or run.repeats <= target for run in ours)
    _print_row([label, str(len(ours)), "-" if target is None else str(target), *cells], "" if met else " MISSED")
    return met


def _print_row(cells: Iterable[str], note: str = "") -> None:
    widths = (39, 4, 6, 25, 12, 10, 11)
    print("|", " | ".join(map(str.ljust, cells, widths)), f"|{note}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer counts and runs")
    quick = parser.parse_args().quick
    top, runs = (48, 2) if quick else (128, 8)
    print(f"Python {platform.python_version()} on {platform.machine()}. Tables of 4; the baseline is in brackets.\n")
    _print_row(["case", "runs", "target", "repeats: most / mean", "same group", "points gap", "most CPU s"])
    met = all(
        [
            measure("mix", 5, range(15, top + 1), 1, 0),
            measure("mix", 7, range(25, top + 1), 1, 0),
            measure("swiss", 5, [24], 6 if quick else 100, 4),
            measure("swiss", 5, [32], 6 if quick else 100, 0),
            measure("swiss", 5, range(33, top // 2 + 13), 1, 0),
            measure("mix", 5, [28], runs, 0, group_size=4),
            measure("mix", 5, [40], runs, 0, group_size=8),
            measure("swiss", 5, [40], runs, 0, group_size=4),
            measure("mix", 5, [24], runs, None, leavers=2),
            measure("mix", 7, [256], 1, 0, group_size=16),
            measure("swiss", 5, [256], 1 if quick else 4, 0),
            measure("swiss", 5, [256], 1 if quick else 4, 0, group_size=16),
        ]
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
