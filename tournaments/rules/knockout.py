"""A cut, and the knockout rounds from it to the final. A plain final is a cut to one table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from tournaments.rules.attendance import results_at, who_played
from tournaments.rules.levels import Level, Levels, as_decided, in_order, only, split_at
from tournaments.rules.merges import joined
from tournaments.rules.qualifying import may_qualify, qualifying_levels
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
    places = dict.fromkeys(table.entrants, 1) | {each.entrant: each.place for each in results_at(state, table)}
    levels = [tuple(each for each in table.entrants if places[each] == place) for place in sorted(set(places.values()))]
    return [part for level in levels for part in as_decided(state, stage.number, level)]


def places_at(state: Tournament, stage: Stage, table: Table) -> dict[str, int]:
    """With any tie as the director decided it."""
    places: dict[str, int] = {}
    for level in levels_at(state, stage, table):
        places |= dict.fromkeys(level, len(places) + 1)
    return places


def places_from(stage: Stage, players: Sequence[str]) -> int:
    """How many go on. Somebody always goes out."""
    return min(stage.advance or 1, len(players) - 1)


def played_final(state: Tournament, division: Division) -> tuple[Stage, Table] | None:
    for stage in state.knockout_rounds:
        for table in state.tables_in(stage, division):
            if stage.final and table.number not in stage.third_place and results_at(state, table):
                return stage, table
    return None


def _last_before_the_final(state: Tournament) -> Stage | None:
    return next((stage for stage in reversed(state.knockout_rounds) if not stage.final), None)


def _races(state: Tournament, division: Division, cut: int | None, seeds: Levels) -> Iterator[_Race]:
    active = set(state.active_in(division))
    previous = _last_before_the_final(state)
    if played_final(state, division):
        return
    if previous is None:
        yield _Race(len(state.ordinary_rounds), None, only(seeds, may_qualify(state)), cut or state.setup.table_size)
        return
    yield _Race(previous.number, None, only([previous.byes], active), len(previous.byes))
    for table in state.tables_in(previous, division):
        no_shows = {each.entrant for each in results_at(state, table) if not each.came}
        levels = only(levels_at(state, previous, table), active - no_shows)
        yield _Race(previous.number, table.number, levels, places_from(previous, table.entrants))


def field_of(state: Tournament, cut: int | None) -> dict[Division, list[str]]:
    """Who plays the next knockout round, best seed first. Until a tie is decided, its first names stand in.

    The place of someone who has left goes to the next in line. A division with one player left plays no more.
    """
    state = joined(state)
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
    state = joined(state)
    ties = []
    for division in state.divisions:
        for race in _races(state, division, cut, qualifying_levels(state, division)):
            if split := split_at(race.levels, race.places):
                level, places = split
                ties.append(Tie(race.round, race.table, division, level, places))
    return ties


def for_third_place(state: Tournament, cut: int | None) -> list[tuple[str, ...]]:
    """In each division that is down to a final of two, those who lost its two semi-finals, if both are still here."""
    state = joined(state)
    semi_finals = _last_before_the_final(state)
    if state.setup.table_size != 2 or semi_finals is None:
        return []
    field = field_of(state, cut)
    if not is_final(state, field):
        return []
    tables: list[tuple[str, ...]] = []
    for division, finalists in field.items():
        results = (each for table in state.tables_in(semi_finals, division) for each in results_at(state, table))
        came = [each.entrant for each in results if each.came and state.entrants[each.entrant].active]
        losers = tuple(entrant for entrant in came if entrant not in finalists)
        if len(losers) == 2:
            tables.append(losers)
    return tables


def is_final(state: Tournament, field: Mapping[Division, Sequence[str]]) -> bool:
    """Whether every division is down to one table."""
    return all(len(seeds) <= state.setup.table_size for seeds in field.values())


def brackets(state: Tournament, field: Mapping[Division, Sequence[str]]) -> list[Round]:
    """Each division's next knockout round. One that is down to one table waits, so that the finals are together."""
    state = joined(state)
    size = state.setup.table_size
    are_finals = is_final(state, field)
    played = Counter(
        each.entrant
        for stage in state.knockout_rounds
        for table in stage.tables
        for each in who_played(table.scores or ())
    )
    return [
        Round((), tuple(seeds)) if len(seeds) <= size and not are_finals else bracket(seeds, size, played)
        for seeds in field.values()
    ]


def bracket(seeds: Sequence[str], table_size: int, played: Mapping[str, int] | None = None) -> Round:
    """Deal the seeds to the tables and back again, so that the best meet last.

    At size 2 there are byes, which leave a power of two for the next round. They go to those who have `played` most
    knockout games, so that nobody has two where another could have one, and among those to the best seeds.
    """
    byes = 0
    if table_size == 2:
        byes = (1 << (len(seeds) - 1).bit_length()) - len(seeds)
    if byes and played:
        resting = set(sorted(seeds, key=lambda entrant: -played.get(entrant, 0))[:byes])
        seeds = sorted(seeds, key=lambda entrant: entrant not in resting)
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
