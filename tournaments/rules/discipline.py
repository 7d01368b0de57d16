"""Penalties, grants and disqualification. Each needs a reason."""

from eventlog.refusals import BadValue, NotNow
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.state import Name, Tournament

MOST_POINTS = 100


def adjust_points(state: Tournament, entrant: str, points: int, reason: str) -> e.EntrantPointsAdjusted:
    """To take one back, give its opposite."""
    state.entrance(entrant)
    if not 0 < abs(points) <= MOST_POINTS:
        raise BadValue("bad_adjustment", f"A penalty or a grant is of 1 to {MOST_POINTS} tournament points.")
    return e.EntrantPointsAdjusted(entrant, points, reason_given(reason, "A penalty or a grant"))


def disqualify(state: Tournament, entrant: str, reason: str, name: Name, unrate: bool = False) -> e.EntrantDisqualified:
    """They are withdrawn, and lose their rank. Their opponents keep every result."""
    if state.entrance(entrant).disqualified:
        raise NotNow("disqualified", f"{name(entrant)} is already disqualified.")
    return e.EntrantDisqualified(entrant, reason_given(reason, "A disqualification"), unrate)


def reinstate(state: Tournament, entrant: str, reason: str, name: Name) -> e.EntrantReinstated:
    if not state.entrance(entrant).disqualified:
        raise NotNow("not_disqualified", f"{name(entrant)} is not disqualified.")
    return e.EntrantReinstated(entrant, reason_given(reason, "Reinstating an entrant"))


def disqualified(state: Tournament) -> set[str]:
    """Under every id that they have here."""
    return {entrant for entrant in state.entrants if state.entrants[state.entry_of(entrant)].disqualified}


def unrated_games(state: Tournament) -> set[str]:
    """Those that a disqualification has taken out of the ratings, for as long as it stands."""
    unrated = {entrant for entrant in disqualified(state) if state.entrants[state.entry_of(entrant)].unrated}
    return {table.game for _, table in state.tables() if table.game and unrated.intersection(table.entrants)}
