"""Plan ahead for `mix` in a field so small that one careless round would force repeats later.

Nothing is stored between rounds. The first round *is* the plan: its seats, in order, are the slots of a schedule.
"""

from collections.abc import Sequence
from itertools import combinations

from tournaments.rules.costs import Costs, Tables
from tournaments.rules.dice import Dice
from tournaments.rules.rounds import Round
from tournaments.rules.schedules import in_tables, schedule
from tournaments.rules.search import improve

MOST_CHAIRS = 64
MOST_ROUNDS_SEARCHED = 6
SLOT_SWAPS = 20_000


def is_crowded(costs: Costs, rounds: int) -> bool:
    """Say whether players will have met about 2 in 5 of the field before the last round. Fewer needs no plan."""
    return costs.chairs <= MOST_CHAIRS and 2 * costs.players <= 5 * (costs.width - 1) * (rounds - 1) + 2


def first_round(costs: Costs, groups: Sequence[str], rounds: int, dice: Dice) -> Tables:
    """Give each player a slot, keeping groups apart over the whole schedule. The seat order must be kept."""
    empty = _empty_slots(costs)
    slots = [slot for slot in range(costs.chairs) if slot not in empty]
    known = [[[slot for slot in table if slot not in empty] for table in tables] for tables in _usable_schedule(costs)]
    pairs = [pair for tables in known[:rounds] for table in tables for pair in combinations(table, 2)]
    opponents: dict[int, list[int]] = {slot: [] for slot in slots}
    for a, b in pairs:
        opponents[a].append(b)
        opponents[b].append(a)

    # Slots never meet if they are the same seat, or share a table only in a round that will not be played.
    by_seat = [[slot for slot in slots if slot % costs.width == seat] for seat in range(costs.width)]
    holder = min(
        (_pack(groups, havens) for havens in (by_seat, *known[rounds : rounds + 1])),
        key=lambda holder: sum(costs.matrix[holder[a]][holder[b]] for a, b in pairs),
    )

    def clashes_at(slot: int) -> int:
        row = costs.matrix[holder[slot]]
        return sum([row[holder[other]] >= costs.same_group for other in opponents[slot]])

    total = sum(clashes_at(slot) for slot in slots) // 2
    best, least = dict(holder), total
    for step in range(SLOT_SWAPS):
        if least == 0:
            break
        a, b = slots[dice.below(len(slots))], slots[dice.below(len(slots))]
        before = clashes_at(a) + clashes_at(b)
        holder[a], holder[b] = holder[b], holder[a]
        change = clashes_at(a) + clashes_at(b) - before
        # Annealing in whole numbers: a worse swap is kept ever more rarely.
        if change > 0 and dice.below((3 + 30 * step // SLOT_SWAPS) ** change):
            holder[a], holder[b] = holder[b], holder[a]
            continue
        total += change
        if total < least:
            best, least = dict(holder), total
    if costs.has_history:
        _swap_while_cheaper(best, opponents, costs)
    best.update(zip(empty, range(costs.players, costs.chairs), strict=True))
    return in_tables([best[slot] for slot in range(costs.chairs)], costs.width)


def _swap_while_cheaper(holder: dict[int, int], opponents: dict[int, list[int]], costs: Costs) -> None:
    """Swap the players of two slots, for as long as any swap lowers the cost of the whole schedule."""

    def cost_at(slot: int) -> int:
        row = costs.matrix[holder[slot]]
        return sum([row[holder[other]] for other in opponents[slot]])

    improved = True
    while improved:
        improved = False
        for a, b in combinations(holder, 2):
            before = cost_at(a) + cost_at(b)
            holder[a], holder[b] = holder[b], holder[a]
            if cost_at(a) + cost_at(b) < before:
                improved = True
            else:
                holder[a], holder[b] = holder[b], holder[a]


def later_round(costs: Costs, ids: Sequence[str], earlier: Sequence[Round], rounds: int, dice: Dice) -> Tables:
    """Follow the plan while it holds. Otherwise search the remaining rounds together, from what is left of it."""
    left = max(rounds - len(earlier), 1)
    planned = sorted(dice.shuffled(_planned_rounds(costs, ids, earlier)), key=costs.of)
    without_repeats = sum(costs.of(tables) < costs.repeat for tables in planned)
    if left > 1 and without_repeats >= max(min(left, len(_usable_schedule(costs)) - len(earlier)), 1):
        return planned[0]

    # The last round comes here too: with no later round to protect, it can do better than the plan for groups.
    count = min(left, MOST_ROUNDS_SEARCHED)
    starts = (planned + [random_round(costs, dice) for _ in range(count)])[:count]
    return min(improve(costs, [costs.matrix] * count, starts, dice), key=costs.of)


def random_round(costs: Costs, dice: Dice) -> Tables:
    return in_order(costs, dice.shuffled(range(costs.players)))


def in_order(costs: Costs, players: Sequence[int]) -> Tables:
    """Seat players in the order given, with the small tables last."""
    chairs = list(players)
    for number, slot in enumerate(_empty_slots(costs)):
        chairs.insert(slot, costs.players + number)
    return in_tables(chairs, costs.width)


def _pack(groups: Sequence[str], havens: Tables) -> dict[int, int]:
    """Map slots to players, putting each group, largest first, in the haven that has most room."""
    members: dict[str, list[int]] = {}
    for player, group in enumerate(groups):
        members.setdefault(group, []).append(player)
    free = [haven[:] for haven in havens]
    holder = {}
    for group in sorted(members, key=lambda group: (not group, -len(members[group]))):
        haven: list[int] = []
        for player in members[group]:
            haven = haven or max(free, key=len)
            holder[haven.pop()] = player
    return holder


def _empty_slots(costs: Costs) -> range:
    """The last seat of each of the last tables."""
    small_tables = costs.chairs - costs.players
    return range(costs.chairs - 1 - (small_tables - 1) * costs.width, costs.chairs, costs.width)


def _usable_schedule(costs: Costs) -> list[Tables]:
    empty = _empty_slots(costs)
    return [
        tables
        for tables in schedule(costs.chairs // costs.width, costs.width)
        if all(sum(slot in empty for slot in table) <= 1 for table in tables)
    ]


def _planned_rounds(costs: Costs, ids: Sequence[str], earlier: Sequence[Round]) -> list[Tables]:
    """Read the plan back from the first round, for today's players. There is none if the tables no longer fit."""
    first = sorted([*earlier[0].tables, *((bye,) for bye in earlier[0].byes)], key=len, reverse=True)
    if len(first) * costs.width != costs.chairs or len(first[0]) > costs.width:
        return []
    number = {entrant: at for at, entrant in enumerate(ids)}
    holder = {
        at * costs.width + seat: number[entrant]
        for at, table in enumerate(first)
        for seat, entrant in enumerate(table)
        if entrant in number
    }

    def arrival(entrant: str) -> tuple[int, str]:
        present = (any(entrant in table for table in (*played.tables, played.byes)) for played in earlier)
        return next((at for at, here in enumerate(present) if here), len(earlier)), entrant

    # Latecomers take the free slots in order of arrival, so each finds the same slot next round.
    placed = set(holder.values())
    late = [number[entrant] for entrant in sorted(ids, key=arrival) if number[entrant] not in placed]
    free = [slot for slot in range(costs.chairs) if slot not in holder]
    holder.update(zip(free, [*late, *range(costs.players, costs.chairs)], strict=True))
    return [[[holder[slot] for slot in table] for table in tables] for tables in schedule(len(first), costs.width)]
