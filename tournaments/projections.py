"""A tournament's row, and what it shows on its games' screens, both written from its folded state."""

from collections import defaultdict
from datetime import datetime

from eventlog.facts import stamp
from games.services.notices import Notice, post_notice
from tournaments.models import TournamentRow
from tournaments.rules.state import Tournament
from tournaments.rules.timing import next_time_call


def notice_of(state: Tournament, ends_at: datetime | None) -> Notice:
    title, public = state.settings.name, state.settings.public
    if ends_at and state.paused_at:
        return Notice(
            title, public, state.message, seconds_left=max(int((ends_at - state.paused_at).total_seconds()), 0)
        )
    return Notice(title, public, state.message, stamp(ends_at) if ends_at else None)


def _notices(state: Tournament) -> dict[str, Notice]:
    notices = dict.fromkeys(state.games, Notice(state.settings.name, state.settings.public))
    for table in state.current.tables if state.current and not state.closed else ():
        if table.game:
            notices[table.game] = notice_of(state, None if table.scores else table.ends_at)
    return notices


def project(row: TournamentRow, before: Tournament | None, state: Tournament, head: str) -> None:
    row.name, row.public, row.closed = state.settings.name, state.settings.public, state.closed
    row.entrants, row.round, row.time_call_at = len(state.active), len(state.released), next_time_call(state)
    row.version, row.head = state.version, head
    row.save()
    shown, changed = _notices(before) if before else {}, defaultdict(list)
    for game, notice in _notices(state).items():
        if shown.get(game) != notice:
            changed[notice].append(game)
    for notice, games in changed.items():
        post_notice(row.club_id, games, notice)
