"""What a table's or a player's own page says between games."""

from clubs.callers import Caller
from games.models import GameRow
from games.selectors.briefings import Briefing, NextRound, Status
from tournaments.models import TournamentRow
from tournaments.rules.state import Tournament
from tournaments.selectors.loading import LoadedTournament, link_id


def _tournament_of(caller: Caller) -> TournamentRow | None:
    """A player's link that has had no game yet is known only by its id."""
    rows = TournamentRow.objects.filter(club=caller.club)
    if caller.game:
        return rows.filter(pk__in=GameRow.objects.filter(pk=caller.game).values("tournament")).first()
    return next(
        (row for row in rows.filter(closed=False) if link_id(row.pk, caller.actor.id) == caller.credential), None
    )


def _status(state: Tournament, caller: Caller) -> Status:
    stage = state.current
    player = caller.actor.id if caller.actor.kind == "seat" else None
    if state.closed:
        return "closed"
    if player and not (player in state.entrants and state.is_active(player)):
        return "withdrawn"
    if stage is None:
        return "not_started"
    if player and not set(stage.byes).isdisjoint(state.entries_of(player)):
        return "bye"
    return "playing" if any(table.game == caller.game for table in stage.tables) else "sitting_out"


def _next_round(state: Tournament) -> NextRound:
    stage = state.current
    if state.closed or (stage and stage.final):
        return "none"
    if stage and stage.knockout:
        return "possible"
    return "coming" if len(state.released) < state.settings.rounds else "possible"


def brief(caller: Caller, **kwargs: object) -> Briefing | None:
    row = _tournament_of(caller)
    if row is None:
        return None
    state = LoadedTournament(row).state
    return Briefing(state.settings.name, state.message, _status(state, caller), _next_round(state))
