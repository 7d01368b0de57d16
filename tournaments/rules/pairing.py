"""Draft the next round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import permutations

from tournaments.rules import planning
from tournaments.rules.costs import Costs, Tables
from tournaments.rules.dice import Dice
from tournaments.rules.methods import METHODS, Method
from tournaments.rules.rounds import Entrant, Meetings, Round
from tournaments.rules.schedules import in_tables
from tournaments.rules.search import improve
from tournaments.rules.tables import table_sizes


def pair(
    entrants: Iterable[Entrant],
    earlier: Sequence[Round],
    *,
    method: Method,
    table_size: int,
    rounds: int,
    seed: int = 0,
    seeding: Sequence[str] = (),
    met_elsewhere: Meetings | None = None,
) -> Round:
    """Seat every active entrant exactly once, at tables of the sizes that `table_sizes` gives.

    `earlier` holds the rounds as they were played, with tables and seats in order. It may name people who have left.
    `rounds` is the number planned in all; pairing beyond it is allowed.
    The draft depends only on the arguments, and not on the order of `entrants`. Any seed will do for any round.
    `seeding` lists ids, best first, and spreads the best over the tables of a first round. Those left out come last.
    In a round that is not seeded, `mix` prefers those who have `met_elsewhere` least, after every other priority.
    """
    if method not in METHODS:
        raise ValueError(f"The pairing method is {' or '.join(METHODS)}, not {method!r}.")
    chosen = METHODS[method]
    dice = Dice(seed + (len(earlier) << 48))
    players = dice.shuffled(sorted(entrants, key=lambda entrant: entrant.id))
    ids = [player.id for player in players]
    if len(set(ids)) < len(ids):
        raise ValueError("An entrant is listed twice.")
    sizes = table_sizes(len(ids), table_size)
    pots = _pots(ids, seeding, sizes) if seeding and not earlier else None
    history = met_elsewhere if chosen.by_season and not pots else None
    costs = Costs(players, earlier, sizes[0], chosen.by_points, pots=pots, met_elsewhere=history)

    if pots:
        tables = improve(costs, [costs.matrix], [_one_from_each_pot(costs, pots)], dice)[0]
    else:
        tables = chosen.seat(costs, players, earlier, rounds, dice)

    def precedence(table: Sequence[Entrant]) -> tuple[Fraction, int]:
        mean = Fraction(sum(player.points for player in table), len(table))
        return -mean if chosen.by_points else Fraction(0), -len(table)

    seated = sorted(([players[chair] for chair in table if chair < len(ids)] for table in tables), key=precedence)
    had = Counter((entrant, seat) for past in earlier for table in past.tables for seat, entrant in enumerate(table))
    return Round(
        tables=tuple(_seat_order(table, had) for table in seated if len(table) > 1),
        byes=tuple(table[0].id for table in seated if len(table) == 1),
    )


def _pots(ids: Sequence[str], seeding: Sequence[str], sizes: Sequence[int]) -> Tables:
    """The players from best to worst, cut into lots of one for each table."""
    seeds = {entrant: at for at, entrant in enumerate(seeding)}
    order = sorted(range(len(ids)), key=lambda player: seeds.get(ids[player], len(seeding)))
    return in_tables(order, len(sizes))


def _one_from_each_pot(costs: Costs, pots: Tables) -> Tables:
    """At size 2, the top half meets the bottom half, and the last seed has any bye."""
    order = [pot[table] for table in range(len(pots[0])) for pot in pots[: costs.width] if table < len(pot)]
    left_over = [player for pot in pots[costs.width :] for player in pot]
    return planning.in_order(costs, order + left_over)


def _seat_order(table: Sequence[Entrant], had: Counter[tuple[str, int]]) -> tuple[str, ...]:
    """Give players the seats they have had least. With no history the order stays, as the plan for `mix` needs."""
    return min(
        permutations(player.id for player in table),
        key=lambda order: sum(had[entrant, seat] ** 2 for seat, entrant in enumerate(order)),
    )
