"""Whole schedules in which no two slots share a table twice.

Slot `table * width + seat` is that seat in the schedule's first round.
"""

from tournaments.rules.costs import Tables
from tournaments.rules.offsets import OFFSETS


def schedule(tables: int, width: int) -> list[Tables]:
    """Return every round that we know for this many full tables: at worst, just the first.

    The last seats of different tables stay apart for as long as possible, so they serve as the empty chairs.
    """
    if width == 2:
        return _round_robin(tables)
    rounds = [
        [[shift(table, by, tables) * width + seat for seat, by in enumerate(offsets)] for table in range(tables)]
        for offsets in OFFSETS.get((width, tables), ((0,) * width,))
    ]
    if tables % width == 0:
        # Holders of the same seat have not met so far, which leaves one more round.
        rounds.append(in_tables([table * width + seat for seat in range(width) for table in range(tables)], width))
    return rounds


def shift(table: int, by: int, tables: int) -> int:
    """Move on `by` tables. For a power of two, exclusive or allows more rounds than addition does."""
    return table ^ by if tables & (tables - 1) == 0 else (table + by) % tables


def in_tables(chairs: list[int], width: int) -> Tables:
    return [chairs[at : at + width] for at in range(0, len(chairs), width)]


def _round_robin(tables: int) -> list[Tables]:
    """The circle method: slot 0 stays put while the others turn."""
    circle = [*range(2, 2 * tables, 2), *range(2 * tables - 1, 0, -2)]
    rounds = []
    for turn in range(len(circle)):
        order = [0, *circle[turn:], *circle[:turn]]
        rounds.append([[order[table], order[-1 - table]] for table in range(tables)])
    return rounds
