"""Entering and editing entrants, and their comings and goings."""

from collections.abc import Collection

from msgspec.structs import replace

from eventlog.facts import Event
from eventlog.refusals import BadValue, NotNow
from tournaments.rules import events as e
from tournaments.rules.state import Entrance, Name, Tournament

MOST_ENTRANTS = 1000


def check_room(state: Tournament, count: int) -> None:
    if len(state.entrants) + count > MOST_ENTRANTS:
        raise NotNow("too_many_entrants", f"A tournament takes at most {MOST_ENTRANTS:,} entrants.")


def check_in(state: Tournament, entrant: str, present: bool, name: Name) -> list[e.TournamentEvent]:
    entrance = state.entrance(entrant)
    if present and not entrance.active:
        raise NotNow("already_withdrawn", f"{name(entrant)} has withdrawn. Bring them back first.")
    return [] if entrance.checked_in == present else [e.EntrantCheckedIn(entrant, present)]


def withdraw(state: Tournament, entrant: str, reason: str, name: Name) -> e.EntrantWithdrawn:
    """From later rounds. A table where they sit keeps its game, to be finished, forfeited or seated again."""
    if not state.entrance(entrant).active:
        raise NotNow("already_withdrawn", f"{name(entrant)} has already withdrawn.")
    return e.EntrantWithdrawn(entrant, reason.strip())


def absent(state: Tournament) -> list[str]:
    """Those who are expected for the next round, and have not checked in."""
    expected = (each for division in state.divisions for each in state.expected_in(division, len(state.released) + 1))
    return [entrant for entrant in expected if not state.entrants[entrant].checked_in]


def withdraw_absent(state: Tournament) -> list[e.EntrantWithdrawn]:
    return [e.EntrantWithdrawn(entrant, "Did not check in") for entrant in absent(state)]


def bring_back(state: Tournament, entrant: str, name: Name) -> e.EntrantReturned:
    if state.entrance(entrant).active:
        raise NotNow("not_withdrawn", f"{name(entrant)} has not withdrawn.")
    if state.entrance(entrant).disqualified:
        raise NotNow("disqualified", f"{name(entrant)} is disqualified. Reinstating them needs a reason.")
    return e.EntrantReturned(entrant)


def details_of(state: Tournament, entrant: str) -> e.EntrantEdited:
    """The edit that would change nothing."""
    entrance = state.entrance(entrant)
    apart = tuple(sorted(entrance.apart))
    return e.EntrantEdited(entrant, entrance.group, entrance.division, entrance.fixed_table, apart)


def edit(state: Tournament, edited: e.EntrantEdited, name: Name) -> list[e.EntrantEdited]:
    """It takes effect from the next draft. Nothing is recorded if nothing changes."""
    entrant = edited.entrant
    if edited.division != state.entrance(entrant).division and state.was_seated(entrant):
        raise NotNow("entrant_was_seated", f"{name(entrant)} has been seated in a round, so their division stays.")
    if edited.fixed_table:
        for other, entrance in state.entrants.items():
            if entrance.fixed_table == edited.fixed_table and other != entrant:
                raise NotNow("table_is_fixed", f"Table {edited.fixed_table} is already kept for {name(other)}.")
    for other in edited.apart:
        if other == entrant or other not in state.entrants:
            raise BadValue("unknown_entrant", f"“{other}” is not the id of another entrant of this tournament.")
    edited = replace(edited, apart=tuple(sorted(set(edited.apart))))
    return [] if edited == details_of(state, entrant) else [edited]


def set_absences(state: Tournament, entrant: str, rounds: Collection[int]) -> list[e.AbsencesSet]:
    """Rounds that have been released stay as they were. Nothing is recorded if nothing changes."""
    before = state.entrance(entrant).absent_rounds
    played = len(state.released)
    for number in sorted(set(rounds) - before):
        if number <= played:
            raise NotNow("round_released", f"Round {number} has been released. Take them off their table instead.")
        if number > state.settings.rounds:
            raise BadValue("bad_rounds", f"The tournament has no round {number}.")
    after = {*rounds, *(number for number in before if number <= played)}
    return [] if after == before else [e.AbsencesSet(entrant, tuple(sorted(after)))]


def remove(state: Tournament, entrant: str, name: Name) -> e.EntrantRemoved:
    """For an entry made by mistake. A draft that seats them goes too."""
    state.entrance(entrant)
    if state.was_seated(entrant):
        detail = f"{name(entrant)} has been seated in a round. Withdraw them, or first take them off their table."
        raise NotNow("entrant_was_seated", detail)
    return e.EntrantRemoved(entrant)


def evolve_entrants(state: Tournament, event: Event) -> Tournament:
    match event:
        case e.EntrantAdded(entrant, group, division):
            return replace(state, entrants=state.entrants | {entrant: Entrance(group, division=division)})
        case e.EntrantsSeeded(order):
            return replace(state, seeding=order, stages=state.released)
        case e.EntrantCheckedIn(entrant, present):
            return state.with_entrance(entrant, checked_in=present)
        case e.EntrantWithdrawn(entrant):
            return state.with_entrance(entrant, active=False, checked_in=False)
        case e.EntrantDisqualified(entrant, unrate=unrate):
            return replace(state, entrants=state.entrants | {entrant: state.entrants[entrant].disqualify(unrate)})
        case e.EntrantReinstated(entrant) if state.setup.rules_version >= 3:
            active, checked_in = state.entrants[entrant].before_disqualification
            return state.with_entrance(entrant, active=active, checked_in=checked_in, disqualified=False, unrated=False)
        case e.EntrantReturned(entrant) | e.EntrantReinstated(entrant):
            return state.with_entrance(entrant, active=True, checked_in=True, disqualified=False, unrated=False)
        case e.AbsencesSet(entrant, rounds):
            return state.with_entrance(entrant, absent_rounds=frozenset(rounds))
        case e.EntrantEdited(entrant, group, division, fixed_table, apart):
            if division != state.entrants[entrant].division:
                state = _without_draft_of(state, entrant)
            state = _keep_apart(state, entrant, frozenset(apart))
            return state.with_entrance(entrant, group=group, division=division, fixed_table=fixed_table)
        case e.EntrantRemoved(entrant):
            for each in reversed(state.entries_of(entrant)):
                state = _without(state, each)
    return state


def _without(state: Tournament, entrant: str) -> Tournament:
    state = _without_draft_of(state, entrant)
    state = _keep_apart(state, entrant, frozenset())
    return replace(
        state,
        entrants={other: entrance for other, entrance in state.entrants.items() if other != entrant},
        merges={double: merge for double, merge in state.merges.items() if double != entrant},
        adjustments=tuple(each for each in state.adjustments if each.entrant != entrant),
    )


def _without_draft_of(state: Tournament, entrant: str) -> Tournament:
    if state.draft and entrant in state.draft.seated:
        return replace(state, stages=state.released)
    return state


def _keep_apart(state: Tournament, entrant: str, apart: frozenset[str]) -> Tournament:
    """Each of a pair lists the other."""
    for other in apart ^ state.entrants[entrant].apart:
        state = state.with_entrance(other, apart=state.entrants[other].apart ^ {entrant})
    return state.with_entrance(entrant, apart=apart)
