"""Folding events into a tournament."""

from collections.abc import Iterable

from msgspec.structs import replace

from eventlog.facts import Entry
from tournaments.rules import events as e
from tournaments.rules.divisions import rename_divisions
from tournaments.rules.entries import evolve_entrants
from tournaments.rules.merges import evolve_merges
from tournaments.rules.ranking import TIE_BREAKS
from tournaments.rules.seating import evolve_seats
from tournaments.rules.state import Adjustment, Tournament
from tournaments.rules.timing import evolve_clock

_UNNAMED = e.TournamentConfigured("", 1, TIE_BREAKS, None, public=False)  # the first command replaces it


def replay(entries: Iterable[Entry], state: Tournament | None = None) -> Tournament:
    for entry in entries:
        if isinstance(entry.event, e.TournamentCreated):
            state = Tournament(entry.event, _UNNAMED, entry.seq)
        assert state is not None
        state = replace(_evolve(state, entry), version=entry.seq)
    assert state is not None
    return state


def _evolve(state: Tournament, entry: Entry) -> Tournament:
    event = entry.event
    match event:
        case e.TournamentConfigured():
            return replace(rename_divisions(state, event.divisions), settings=event)
        case e.EquipmentChanged(dictionary, tile_set):
            return replace(state, setup=replace(state.setup, dictionary=dictionary, tile_set=tile_set))
        case e.EntrantPointsAdjusted(entrant, points, reason, reverses):
            adjustment = Adjustment(entrant, points, reason, len(state.released), entry.seq, reverses)
            return replace(state, adjustments=(*state.adjustments, adjustment))
        case e.EntrantDisqualified(entrant):
            state = replace(state, disqualifications=state.disqualifications | {entry.seq: entrant})
        case e.TieDecided():
            return replace(state, decisions=(*state.decisions, event))
        case e.TableOpened(number, table, game):
            state = replace(state.with_table(number, table, game=game), games=(*state.games, game))
            return replace(state, paused_games=(*state.paused_games, game)) if state.paused_at else state
        case e.ResultRecorded(number, table, head=head, scores=scores):
            return state.with_table(number, table, scores=scores, head=head, paper_seq=None)
        case e.ResultWithdrawn(number, table):
            return state.with_table(number, table, scores=None, head=None, paper_seq=None)
        case e.PaperResultEntered(number, table, scores):
            return state.with_table(number, table, scores=scores, head=None, paper_seq=entry.seq)
        case e.MessagePosted(text):
            return replace(state, message=text)
        case e.TournamentClosed():
            return replace(state, closed_at=entry.at, stages=state.released, message="")
        case e.TournamentReopened():
            return replace(state, closed_at=None)
    # Each of these passes by the events that are not its own.
    state = evolve_entrants(state, event)
    state = evolve_merges(state, event)
    state = evolve_seats(state, event)
    return evolve_clock(state, event, entry.at)
