"""Entering, checking in, withdrawing and returning."""

from eventlog.refusals import NotNow
from tournaments.rules import events as e
from tournaments.rules.state import Name, Tournament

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


def withdraw_absent(state: Tournament) -> list[e.EntrantWithdrawn]:
    absent = [entrant for entrant in state.active if not state.entrants[entrant].checked_in]
    return [e.EntrantWithdrawn(entrant, "Did not check in") for entrant in absent]


def bring_back(state: Tournament, entrant: str, name: Name) -> e.EntrantReturned:
    if state.entrance(entrant).active:
        raise NotNow("not_withdrawn", f"{name(entrant)} has not withdrawn.")
    return e.EntrantReturned(entrant)
