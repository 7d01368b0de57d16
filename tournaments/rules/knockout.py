"""A cut, and the knockout rounds from it to the final. A plain final is a cut to one table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tournaments.rules.levels import Level, Levels, as_decided, in_order, only, split_at
from tournaments.rules.qualifying import qualifying_levels
from tournaments.rules.rounds import Round
from tournaments.rules.state import Division, Stage, Table, Tournament
from tournaments.rules.tables import table_sizes


class Tie(Struct, frozen=True):
    """Entrants who are level after `round`, where only `places` of them can go on. `table` is null at the cut."""

    round: int
    table: int | None
    division: Division
    entrants: Level
    places: int


class _Race(Struct, frozen=True):
    """The first `places` of these go on."""

    round: int
    table: int | None
    levels: Levels
    places: int


def levels_at(state: Tournament, stage: Stage, table: Table) -> Levels:
    """A table's players by place. Where it has no result, all are level."""
    places = dict.fromkeys(table.entrants, 1) | {each.entrant: each.place for each in table.scores or ()}
    levels = [tuple(each for each in table.entrants if places[each] == place) for place in sorted(set(places.values()))]
    return [part for level in levels for part in as_decided(state, stage.number, level)]


def places_from(stage: Stage, players: Sequence[str]) -> int:
    """How many go on. Somebody always goes out."""
    return min(stage.advance or 1, len(players) - 1)


def played_final(state: Tournament, division: Division) -> tuple[Stage, Table] | None:
    finals = ((stage, table) for stage, table in state.tables() if stage.final and table.scores)
    return next(((stage, table) for stage, table in finals if state.division_of(table) == division), None)


def _races(state: Tournament, division: Division, cut: int | None, seeds: Levels) -> Iterator[_Race]:
    active = set(state.active_in(division))
    previous = next((stage for stage in reversed(state.knockout_rounds) if not stage.final), None)
    if played_final(state, division):
        return
    if previous is None:
        yield _Race(len(state.ordinary_rounds), None, only(seeds, active), cut or state.setup.table_size)
        return
    yield _Race(previous.number, None, only([previous.byes], active), len(previous.byes))
    for table in state.tables_in(previous, division):
        levels = only(levels_at(state, previous, table), active)
        yield _Race(previous.number, table.number, levels, places_from(previous, table.entrants))


def field_of(state: Tournament, cut: int | None) -> dict[Division, list[str]]:
    """Who plays the next knockout round, best seed first. Until a tie is decided, its first names stand in.

    The place of someone who has left goes to the next in line. A division with one player left plays no more.
    """
    field = {}
    for division in state.divisions:
        seeds = qualifying_levels(state, division)
        races = _races(state, division, cut, seeds)
        through = {entrant for race in races for entrant in in_order(race.levels)[: race.places]}
        if len(through) > 1:
            field[division] = in_order(only(seeds, through))
    return field


def qualifiers(state: Tournament, cut: int | None) -> set[str]:
    return {entrant for seeds in field_of(state, cut).values() for entrant in seeds}


def ties_before(state: Tournament, cut: int | None) -> list[Tie]:
    """The ties that leave the next knockout round's field in doubt."""
    ties = []
    for division in state.divisions:
        for race in _races(state, division, cut, qualifying_levels(state, division)):
            if split := split_at(race.levels, race.places):
                level, places = split
                ties.append(Tie(race.round, race.table, division, level, places))
    return ties


def bracket(seeds: Sequence[str], table_size: int) -> Round:
    """Deal the seeds to the tables and back again, so that the best meet last.

    At size 2 the best seeds have byes, which leaves a power of two for the next round.
    """
    byes = 0
    if table_size == 2:
        byes = (1 << (len(seeds) - 1).bit_length()) - len(seeds)
    tables: list[list[str]] = [[] for _ in table_sizes(len(seeds) - byes, table_size)]
    there_and_back = tables + tables[::-1]
    for at, entrant in enumerate(seeds[byes:]):
        there_and_back[at % len(there_and_back)].append(entrant)
    return Round(tuple(tuple(table) for table in tables), tuple(seeds[:byes]))


def title_of(state: Tournament, stage: Stage) -> str:
    """What people call the round."""
    if stage.final:
        return "Final"
    if not stage.knockout:
        return f"Round {stage.number}"
    players = Counter(state.entrants[entrant].division for entrant in stage.seated)
    largest = max(players.values())
    rounds_to_final = 0
    left = largest
    while left > state.setup.table_size:
        paired = bracket([""] * left, state.setup.table_size)
        left = len(paired.byes) + sum(places_from(stage, table) for table in paired.tables)
        rounds_to_final += 1
    return {1: "Semi-finals", 2: "Quarter-finals"}.get(rounds_to_final, f"Last {largest}")
