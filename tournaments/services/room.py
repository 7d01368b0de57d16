"""Speaking to the whole room: the round clock, pauses and messages."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from eventlog import store
from eventlog.facts import SERVER
from eventlog.refusals import NotNow
from games import services as games
from games.models import GameRow
from games.rules.commands import CallTime, Command, Pause, Resume
from games.services.timekeeping import Pulse, beat, forget_heartbeat, last_heartbeat
from tournaments.models import TournamentRow
from tournaments.rules import timing
from tournaments.rules.events import MessagePosted, RoundTimeCalled
from tournaments.selectors.loading import LoadedTournament
from tournaments.services.editing import Edit, Sender, editing

_BEAT = timedelta(seconds=2)
_OUTAGE = timedelta(seconds=30)  # a quick restart leaves the clock running


def _tell_games(edit: Edit, game_ids: Iterable[str | None], command: Command) -> None:
    """A game that is over, or already as the command would leave it, is passed by."""
    for row in GameRow.objects.filter(pk__in=list(game_ids), running=True):
        with suppress(NotNow):
            games.execute(row, edit.actor, command)


def start_clock(sender: Sender, minutes: int | None) -> LoadedTournament:
    with editing(sender) as edit:
        edit.record(timing.start_clock(edit.state, minutes))
        return edit


def extend_clock(sender: Sender, table: int | None, minutes: int, reason: str) -> LoadedTournament:
    """A table whose time had been called plays on."""
    with editing(sender) as edit:
        extended = timing.extend_clock(edit.state, table, minutes, reason)
        tables = [
            each
            for each in edit.state.stage(extended.round).tables
            if each.time_called and table in (None, each.number)
        ]
        edit.record(extended)
        _tell_games(edit, (each.game for each in tables), CallTime(True, "The round clock was extended."))
        return edit


def _call_time(edit: Edit, called: RoundTimeCalled) -> None:
    edit.record(called)
    stage = edit.state.stage(called.round)
    _tell_games(
        edit, (stage.table(number).game for number in called.tables), CallTime(reason="The round's time is up.")
    )


def call_time(sender: Sender) -> LoadedTournament:
    with editing(sender) as edit:
        _call_time(edit, timing.call_time(edit.state))
        if edit.state.is_stopped_for_outage:
            edit.record(timing.resume(edit.state))
        return edit


def call_due_time(now: datetime) -> None:
    for club, tournament in TournamentRow.objects.filter(time_call_at__lte=now).values_list("club", "pk"):
        with editing(Sender(club, tournament, SERVER), even_if_closed=True) as edit:
            if due := timing.time_call_due(edit.state, now):
                _call_time(edit, due)


def keep_round_clocks() -> None:
    """A job. Time that no server saw pass ends no game: the clock stops, and the director decides."""
    running = list(TournamentRow.objects.filter(time_call_at__isnull=False).values_list("club", "pk"))
    heartbeat = last_heartbeat(Pulse.ROUNDS)
    now = store.now()
    if not running:
        if heartbeat:
            forget_heartbeat(Pulse.ROUNDS)
        return
    if heartbeat and abs(now - heartbeat) > _OUTAGE:
        for club, tournament in running:
            with editing(Sender(club, tournament, SERVER), even_if_closed=True) as edit:
                if timing.next_time_call(edit.state):
                    edit.record(timing.stop_for_outage(heartbeat))
    if not heartbeat or abs(now - heartbeat) > _BEAT:
        beat(now, Pulse.ROUNDS)
    call_due_time(now)


def pause(sender: Sender, reason: str) -> LoadedTournament:
    with editing(sender) as edit:
        playing = GameRow.objects.filter(tournament=edit.id, running=True, paused=False).order_by("number")
        edit.record(timing.pause(edit.state, tuple(playing.values_list("pk", flat=True)), reason))
        _tell_games(edit, edit.state.paused_games, Pause(reason))
        return edit


def resume(sender: Sender) -> LoadedTournament:
    with editing(sender) as edit:
        paused = edit.state.paused_games
        edit.record(timing.resume(edit.state))
        _tell_games(edit, paused, Resume("All tables were resumed."))
        return edit


def post_message(sender: Sender, text: str) -> LoadedTournament:
    with editing(sender) as edit:
        edit.record(MessagePosted(text.strip()))
        return edit
