"""One person with two entries. Each game keeps the id that it was played under, and counts for the entry that stays."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from eventlog.facts import Event
from eventlog.refusals import NotNow
from tournaments.rules import events as e
from tournaments.rules.attendance import who_came
from tournaments.rules.state import Entrance, Merge, Name, Stage, Table, Tournament

PersonOf = Callable[[str], str]  # the club's player whom an entrant's id now stands for

_TAKEN_OVER = (
    "active",
    "checked_in",
    "disqualified",
    "unrated",
    "before_disqualification",
    "group",
    "fixed_table",
    "absent_rounds",
)


def entries_by_person(state: Tournament, person_of: PersonOf) -> list[list[str]]:
    """For each person who has several. The first is the one to keep."""
    entries = defaultdict(list)
    for entrant in state.entrants:
        entries[person_of(entrant)].append(entrant)
    return [_best_first(state, person, own) for person, own in entries.items() if len(own) > 1]


def _best_first(state: Tournament, person: str, entries: list[str]) -> list[str]:
    """A division is settled once someone is seated in it. Then the entry that is kept already, or the player's own."""
    settled = {state.entrants[each].division for each in entries if _is_seated(state, each)}

    def precedence(entrant: str) -> tuple[bool, bool, bool]:
        return state.entrants[entrant].division not in settled, entrant in state.merges, entrant != person

    return sorted(entries, key=precedence)


def _is_seated(state: Tournament, entrant: str) -> bool:
    return any(entrant in stage.seated for stage in state.released)


def follow(state: Tournament, person_of: PersonOf) -> list[e.EntrantsParted | e.EntrantsMerged]:
    """What brings the tournament into line with the club's merges. Entries that cannot be joined stay apart."""
    wanted = {}
    for kept, *doubles in entries_by_person(state, person_of):
        one_entry = [kept]
        for double in doubles:
            if obstacle_to_joining(state, [*one_entry, double]) is None:
                one_entry.append(double)
                wanted[double] = kept
    made = {double: merge.into for double, merge in state.merges.items()}
    parted = [e.EntrantsParted(double, kept) for double, kept in reversed(made.items()) if wanted.get(double) != kept]
    return [*parted, *(e.EntrantsMerged(double, kept) for double, kept in wanted.items() if made.get(double) != kept)]


def obstacle_to_joining(state: Tournament, entries: list[str]) -> NotNow | None:
    """They were in two places at once, or their results cannot be ranked together."""
    title = state.settings.name
    for one, other in combinations(entries, 2):
        if state.entry_of(one) == state.entry_of(other):
            continue
        for stage in state.released:
            if _came_in(stage, one) and _came_in(stage, other):
                detail = f"Both played in round {stage.number} of {title}, so they are two people."
                return NotNow("played_at_once", detail)
            if _holds_a_seat(state, stage, one) and _holds_a_seat(state, stage, other):
                detail = f"Both have a seat in round {stage.number} of {title}. Take one off their table first."
                return NotNow("played_at_once", detail)
        if len({state.entrants[each].division for each in (one, other) if _is_seated(state, each)}) > 1:
            return NotNow("played_apart", f"They are in two divisions of {title}. Merge them once it is closed.")
    return None


def check_played_once(state: Tournament, name: Name) -> None:
    """After a result: it must not have a merged entrant play twice in one round."""
    for kept in {merge.into for merge in state.merges.values()}:
        for stage in state.released:
            if sum(_came_in(stage, each) for each in state.entries_of(kept)) > 1:
                detail = f"{name(kept)} would have two games in round {stage.number}. Take back their merge first."
                raise NotNow("played_at_once", detail)


def _came_in(stage: Stage, entrant: str) -> bool:
    return any(each.entrant == entrant for table in stage.tables for each in who_came(table.scores or ()))


def _holds_a_seat(state: Tournament, stage: Stage, entrant: str) -> bool:
    is_awaited = any(entrant in table.entrants and not table.scores for table in stage.tables)
    return _came_in(stage, entrant) or (is_awaited and stage is state.current)


def evolve_merges(state: Tournament, event: Event) -> Tournament:
    match event:
        case e.EntrantsMerged(double, kept):
            before = state.entrants[kept]
            after = _as_one(before, state.entrants[double])
            merge = Merge(kept, state.entrants[double], before, after, len(state.released))
            state = replace(state, merges=state.merges | {double: merge})
            state = state.with_entrance(kept, **_fields_of(merge.kept_after))
            return state.with_entrance(double, **_fields_of(Entrance(merge.double.group, active=False)))
        case e.EntrantsParted(double, kept):
            return _parted(state, double, kept)
    return state


def _parted(state: Tournament, double: str, kept: str) -> Tournament:
    """Each is as before the merge, but for what has happened since."""
    merge = state.merges[double]
    now, after = _fields_of(state.entrants[kept]), _fields_of(merge.kept_after)
    untouched = {name: was for name, was in _fields_of(merge.kept_before).items() if now[name] == after[name]}
    if any(kept in stage.seated for stage in state.released[merge.round :]):
        untouched = {name: was for name, was in untouched.items() if name not in ("active", "checked_in")}
    state = replace(state, merges={other: each for other, each in state.merges.items() if other != double})
    state = state.with_entrance(kept, **untouched)
    is_taken = any(entrance.fixed_table == merge.double.fixed_table for entrance in state.entrants.values())
    return state.with_entrance(
        double, **_fields_of(replace(merge.double, fixed_table=None) if is_taken else merge.double)
    )


def _fields_of(entrance: Entrance) -> dict[str, object]:
    return {name: getattr(entrance, name) for name in _TAKEN_OVER}


def _as_one(kept: Entrance, double: Entrance) -> Entrance:
    one = replace(
        kept,
        group=kept.group or double.group,
        fixed_table=kept.fixed_table or double.fixed_table,
        absent_rounds=kept.absent_rounds | double.absent_rounds,
    )
    if kept.disqualified:
        return replace(one, unrated=kept.unrated or double.unrated)
    one = replace(one, active=kept.active or double.active, checked_in=kept.checked_in or double.checked_in)
    return one.disqualify(double.unrated) if double.disqualified else one


def joined(state: Tournament) -> Tournament:
    """The tournament as it is ranked and paired: each double's seats and results are under the entry that stays."""
    return _joined(state) if state.merges else state


@lru_cache(16)
def _joined(state: Tournament) -> Tournament:
    def entries(entrants: tuple[str, ...] | frozenset[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(state.entry_of, entrants)))

    apart: defaultdict[str, set[str]] = defaultdict(set)
    for entrant, entrance in state.entrants.items():
        apart[state.entry_of(entrant)].update(entries(entrance.apart))
    return replace(
        state,
        entrants={
            entrant: replace(entrance, apart=frozenset(apart[entrant] - {entrant}))
            for entrant, entrance in state.entrants.items()
        },
        stages=tuple(_joined_stage(state, stage) for stage in state.stages),
        seeding=entries(state.seeding),
        adjustments=tuple(replace(each, entrant=state.entry_of(each.entrant)) for each in state.adjustments),
        decisions=tuple(
            replace(each, ahead=entries(each.ahead), behind=entries(each.behind)) for each in state.decisions
        ),
    )


def _joined_stage(state: Tournament, stage: Stage) -> Stage:
    """A person has one seat in a round. Another stays under the double's id, where it counts only for the opponents."""

    def claim(entrant: str) -> tuple[bool, bool, bool]:
        return _holds_a_seat(state, stage, entrant), entrant in stage.byes, entrant not in state.merges

    ids = {}
    for kept in {merge.into for merge in state.merges.values()}:
        seated = [each for each in state.entries_of(kept) if each in stage.seated]
        in_reach = [each for each in seated if state.entrants[each].division == state.entrants[kept].division]
        best = max(in_reach, key=claim, default=kept)
        ids[best] = kept
        if best != kept:
            ids[kept] = best
    return replace(
        stage,
        tables=tuple(_renamed(table, ids) for table in stage.tables),
        byes=tuple(ids.get(each, each) for each in stage.byes),
        moved=frozenset(map(state.entry_of, stage.moved)),
    )


def _renamed(table: Table, ids: dict[str, str]) -> Table:
    if ids.keys().isdisjoint(table.entrants):
        return table
    scores = table.scores and tuple(replace(each, entrant=ids.get(each.entrant, each.entrant)) for each in table.scores)
    return replace(table, entrants=tuple(ids.get(each, each) for each in table.entrants), scores=scores)
