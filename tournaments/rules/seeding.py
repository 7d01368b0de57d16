"""Seeding a first round, and filling divisions, from an order of merit."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventlog.refusals import BadValue, NotNow
from tournaments.rules import events as e
from tournaments.rules.entries import details_of
from tournaments.rules.state import Tournament


def seed(state: Tournament, order: Sequence[str]) -> e.EntrantsSeeded:
    if state.released:
        raise NotNow("too_late_to_seed", "Seeding is for the first round, which has been released.")
    for entrant in order:
        state.entrance(entrant)
    return e.EntrantsSeeded(tuple(order))


def even_sizes(players: int, divisions: int, table_size: int) -> list[int]:
    """As even as whole tables allow, with those left over in the last. Too few for that are shared out one by one."""
    unit = table_size if players >= divisions * table_size else 1
    units, left_over = divmod(players, unit)
    each, extra = divmod(units, divisions)
    sizes = [(each + (division < extra)) * unit for division in range(divisions)]
    sizes[-1] += left_over
    return sizes


def fill_divisions(state: Tournament, order: Sequence[str], sizes: Sequence[int] = ()) -> list[e.EntrantEdited]:
    """The best go in the first division. `sizes` has one number for each, and by default they are even."""
    divisions = state.settings.divisions
    if len(divisions) < 2:
        raise NotNow("no_divisions", "The tournament needs two or more divisions. Add them in its settings.")
    sizes = sizes or even_sizes(len(order), len(divisions), state.setup.table_size)
    if len(sizes) != len(divisions) or sum(sizes) != len(order):
        raise BadValue("bad_sizes", f"Give {len(divisions)} sizes, one for each division, that add up to {len(order)}.")
    placed = [division for division, size in zip(divisions, sizes, strict=True) for _ in range(size)]
    return [
        replace(details_of(state, entrant), division=division)
        for entrant, division in zip(order, placed, strict=True)
        if division != state.entrants[entrant].division
    ]
