"""A tournament's settings, and closing and reopening it."""

from collections.abc import Sequence
from typing import Any

from eventlog.refusals import BadValue, NotNow
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.results import standings_of
from tournaments.rules.state import Tournament


def check_settings(settings: e.TournamentConfigured, played: int) -> None:
    if len(set(settings.tie_breaks)) < len(settings.tie_breaks):
        raise BadValue("bad_tie_breaks", "Each tie-break is used at most once.")
    if settings.rounds < played:
        raise BadValue("bad_rounds", f"{played} rounds have been released, so there cannot be fewer.")


def check_not_closed(state: Tournament) -> None:
    if state.closed:
        raise NotNow("tournament_closed", "The tournament is closed. A director can reopen it, with a reason.")


def check_all_done(running: Sequence[str], disputed: Sequence[str]) -> None:
    """Before the next round or the close. Both list the labels of tables."""
    waits = [f"{label} has an open case" for label in disputed]
    waits += [f"{label} is still playing" for label in running if label not in disputed]
    if waits:
        more = f"; and {len(waits) - 6} more" if len(waits) > 6 else ""
        raise NotNow("tables_open", f"Not yet: {'; '.join(waits[:6])}{more}.")


def reopen(state: Tournament, reason: str) -> e.TournamentReopened:
    if not state.closed:
        raise NotNow("not_closed", "The tournament is not closed.")
    return e.TournamentReopened(reason_given(reason, "Reopening a tournament"))


def result_to_sign(state: Tournament, heads: dict[str, str]) -> dict[str, Any]:
    """The standings, with exact fractions as text, and the head hash of each of its games."""
    rows = [
        {"rank": row.rank, "entrant": row.entrant, "score": row.score}
        | {name: str(getattr(row, name)) for name in ("points", "share", "opponents")}
        for row in standings_of(state)
    ]
    return {"standings": rows, "games": heads}
