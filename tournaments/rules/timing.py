"""The round clock: one end time for each table, which a pause moves on."""

from collections.abc import Callable
from datetime import datetime, timedelta

from msgspec.structs import replace

from eventlog.facts import Event, stamp
from eventlog.refusals import BadValue, NotNow
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.state import Stage, Table, Tournament

_OUTAGE = "The server was down, or its clock jumped, so the round clock stopped. Resume it, or call time."


def _round_in_play(state: Tournament) -> Stage:
    if state.current is None:
        raise NotNow("round_not_released", "No round has been released.")
    return state.current


def start_clock(state: Tournament, minutes: int | None) -> e.RoundClockStarted:
    stage, minutes = _round_in_play(state), minutes or state.settings.round_minutes
    if stage.ends_at:
        raise NotNow("clock_started", f"The clock of round {stage.number} has been started. Extend it instead.")
    if minutes is None:
        raise BadValue("no_minutes", "Give the round's length in `minutes`.")
    return e.RoundClockStarted(stage.number, minutes)


def extend_clock(state: Tournament, table: int | None, minutes: int, reason: str) -> e.RoundClockExtended:
    stage = _round_in_play(state)
    if (stage if table is None else stage.table(table)).ends_at is None:
        raise NotNow("no_clock", "The round clock has not been started.")
    return e.RoundClockExtended(stage.number, table, minutes, reason.strip())


def _on_the_clock(state: Tournament) -> list[Table]:
    return (
        [table for table in state.current.tables if not table.time_called and not table.scores] if state.current else []
    )


def call_time(state: Tournament) -> e.RoundTimeCalled:
    stage, tables = _round_in_play(state), _on_the_clock(state)
    if not tables:
        raise NotNow("time_call_unchanged", "Every table has finished, or has had time called.")
    return e.RoundTimeCalled(stage.number, tuple(table.number for table in tables))


def next_time_call(state: Tournament) -> datetime | None:
    stopped = state.paused_at or state.closed
    return None if stopped else min((table.ends_at for table in _on_the_clock(state) if table.ends_at), default=None)


def time_call_due(state: Tournament, now: datetime) -> e.RoundTimeCalled | None:
    due = [table.number for table in _on_the_clock(state) if table.ends_at and table.ends_at <= now]
    return e.RoundTimeCalled(_round_in_play(state).number, tuple(due)) if due and next_time_call(state) else None


def pause(state: Tournament, games: tuple[str, ...], reason: str) -> e.TournamentPaused:
    if state.paused_at:
        raise NotNow("tournament_paused", "The tables are already paused.")
    return e.TournamentPaused(games, reason_given(reason, "A pause"))


def stop_for_outage(since: datetime) -> e.TournamentPaused:
    """Tables may have played on with their tiles, so no game is paused."""
    return e.TournamentPaused((), _OUTAGE, stamp(since))


def resume(state: Tournament) -> e.TournamentResumed:
    if not state.paused_at:
        raise NotNow("not_paused", "The tables are not paused.")
    return e.TournamentResumed()


def _set_ends(
    state: Tournament, end: Callable[[datetime | None], datetime | None], only: int | None = None, **also: bool
) -> Tournament:
    stage = state.current
    if stage is None:
        return state
    tables = tuple(
        replace(each, ends_at=end(each.ends_at), **also) if only in (None, each.number) else each
        for each in stage.tables
    )
    return state.with_stage(stage.number, tables=tables, ends_at=stage.ends_at if only else end(stage.ends_at))


def _with_time_for_new_games(state: Tournament, stage: Stage, numbers: set[int], now: datetime) -> Tournament:
    """A table that is seated after its time is up gets the round's whole length, or no clock if the round had none."""
    for table in stage.tables:
        if table.number in numbers and table.ends_at and table.ends_at <= now:
            ends_at = now + timedelta(minutes=stage.minutes) if stage.minutes else None
            state = state.with_table(stage.number, table.number, ends_at=ends_at)
    return state


def evolve_clock(state: Tournament, event: Event, at: datetime) -> Tournament:
    now = state.paused_at or at  # the clock stands still during a pause
    match event:
        case e.RoundClockStarted(number, minutes):
            state = state.with_stage(number, minutes=minutes)
            return _set_ends(state, lambda _: now + timedelta(minutes=minutes), time_called=False)
        case e.EntrantsMoved(number, tables=seatings) if state.setup.rules_version >= 3:
            return _with_time_for_new_games(state, state.stage(number), {each.number for each in seatings}, now)
        case e.RoundClockExtended(table=table, minutes=minutes):
            return _set_ends(
                state, lambda end: max(end or now, now) + timedelta(minutes=minutes), table, time_called=False
            )
        case e.RoundTimeCalled(number, tables):
            for table in tables:
                state = _set_ends(state, lambda end: min(end or now, now), table, time_called=True)
            playing = any(table.ends_at and table.ends_at > now for table in _on_the_clock(state))
            return state if playing else state.with_stage(number, ends_at=min(state.stage(number).ends_at or now, now))
        case e.TournamentPaused(games, reason, since):
            paused_at = datetime.fromisoformat(since) if since else at
            state = replace(state, is_stopped_for_outage=since is not None)
            return replace(state, paused_at=paused_at, paused_games=games, pause_reason=reason)
        case e.TournamentResumed():
            state = _set_ends(state, lambda end: end and end + (at - now))
            return replace(state, paused_at=None, paused_games=(), pause_reason="", is_stopped_for_outage=False)
    return state
