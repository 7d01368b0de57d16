"""Penalties, grants and disqualification. Each needs a reason."""

from msgspec.structs import replace

from eventlog.refusals import BadValue, NotNow
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.state import Adjustment, Name, Tournament

MOST_POINTS = 100


def adjust_points(state: Tournament, entrant: str, points: int, reason: str) -> e.EntrantPointsAdjusted:
    """To take one back, give its opposite."""
    state.entrance(entrant)
    if not 0 < abs(points) <= MOST_POINTS:
        raise BadValue("bad_adjustment", f"A penalty or a grant is of 1 to {MOST_POINTS} tournament points.")
    return e.EntrantPointsAdjusted(entrant, points, reason_given(reason, "A penalty or a grant"))


def standing_penalties(state: Tournament) -> list[Adjustment]:
    """Those that no protest has reversed."""
    given_back = {each.reverses for each in state.adjustments}
    return [each for each in state.adjustments if each.points < 0 and each.seq not in given_back]


def give_back(state: Tournament, seq: int, reason: str) -> e.EntrantPointsAdjusted:
    for penalty in standing_penalties(state):
        if penalty.seq == seq:
            grant = adjust_points(state, state.entry_of(penalty.entrant), -penalty.points, reason)
            return replace(grant, reverses=seq)
    raise NotNow("no_such_ruling", f"Event {seq} is no penalty that still stands.")


def disqualify(state: Tournament, entrant: str, reason: str, name: Name, unrate: bool = False) -> e.EntrantDisqualified:
    """They are withdrawn, and lose their rank. Their opponents keep every result."""
    if state.entrance(entrant).disqualified:
        raise NotNow("disqualified", f"{name(entrant)} is already disqualified.")
    return e.EntrantDisqualified(entrant, reason_given(reason, "A disqualification"), unrate)


def reinstate(state: Tournament, entrant: str, reason: str, name: Name) -> e.EntrantReinstated:
    if not state.entrance(entrant).disqualified:
        raise NotNow("not_disqualified", f"{name(entrant)} is not disqualified.")
    return e.EntrantReinstated(entrant, reason_given(reason, "Reinstating an entrant"))


def disqualification_of(state: Tournament, entrant: str) -> int | None:
    """The `seq` of the one that stands."""
    if not state.entrants[state.entry_of(entrant)].disqualified:
        return None
    own = state.entries_of(entrant)
    return max((seq for seq, whose in state.disqualifications.items() if whose in own), default=None)


def disqualified(state: Tournament) -> set[str]:
    """Under every id that they have here."""
    return {entrant for entrant in state.entrants if state.entrants[state.entry_of(entrant)].disqualified}


def unrated_games(state: Tournament) -> set[str]:
    """Those that a disqualification has taken out of the ratings, for as long as it stands."""
    unrated = {entrant for entrant in disqualified(state) if state.entrants[state.entry_of(entrant)].unrated}
    return {table.game for _, table in state.tables() if table.game and unrated.intersection(table.entrants)}
