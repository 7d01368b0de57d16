"""What a closed tournament still takes: a protest that comes in time, and the decision on it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import takewhile

from eventlog.facts import Entry
from eventlog.refusals import NotNow
from games.rules import Game
from games.rules.events import CaseSettled
from games.rules.history import moments
from games.rules.protests import ProtestLodged
from tournaments.rules.results import scores_of
from tournaments.rules.state import Tournament


def protests_end_at(state: Tournament) -> datetime | None:
    """None while it is open. The time runs from the last signing, since that may have cost someone else a place."""
    return state.closed_at + timedelta(hours=state.settings.protest_hours) if state.closed_at else None


def is_in_time(state: Tournament, now: datetime) -> bool:
    ends_at = protests_end_at(state)
    return ends_at is None or (state.settings.protest_hours > 0 and now < ends_at)


def check_in_time(state: Tournament, now: datetime) -> None:
    if not is_in_time(state, now):
        detail = "The tournament is closed, and the time for protests is over. A director can reopen it, with a reason."
        raise NotNow("tournament_closed", detail)


def _moments_from(game: Game, version: int) -> Iterable[Game]:
    return takewhile(lambda moment: moment.version >= version, moments(game))


def commands_after(game: Game, version: int) -> list[Entry]:
    """The first event of each."""
    return [moment.entries[0] for moment in _moments_from(game, version + 1)]


def are_protests(commands: Iterable[Entry]) -> bool:
    """Whether each lodges a protest, or decides one."""
    events = (entry.event for entry in commands)
    return all(
        isinstance(each, ProtestLodged) or (isinstance(each, CaseSettled) and each.kind == "protest") for each in events
    )


def is_as_signed(game: Game, version: int) -> bool:
    """Whether nothing has followed that event but protests, none of which changed the result."""
    results = {scores_of(moment) for moment in _moments_from(game, version)}
    return are_protests(commands_after(game, version)) and len(results) == 1
