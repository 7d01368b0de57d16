"""Folding events into a tournament."""

from collections.abc import Iterable
from datetime import datetime

from msgspec.structs import replace

from eventlog.facts import Entry, Event
from tournaments.rules import events as e
from tournaments.rules.ranking import TIE_BREAKS
from tournaments.rules.state import Entrance, Stage, Table, Tournament
from tournaments.rules.timing import evolve_clock

_UNNAMED = e.TournamentConfigured("", 1, TIE_BREAKS, None, public=False)  # the first command replaces it


def replay(entries: Iterable[Entry], state: Tournament | None = None) -> Tournament:
    for entry in entries:
        if isinstance(entry.event, e.TournamentCreated):
            state = Tournament(entry.event, _UNNAMED, entry.seq)
        assert state is not None
        state = replace(_evolve(state, entry.event, entry.at), version=entry.seq)
    assert state is not None
    return state


def _evolve(state: Tournament, event: Event, at: datetime) -> Tournament:
    match event:
        case e.TournamentConfigured():
            return replace(state, settings=event)
        case e.EntrantAdded(entrant, group):
            return replace(state, entrants=state.entrants | {entrant: Entrance(group)})
        case e.EntrantCheckedIn(entrant, present):
            return state.with_entrance(entrant, checked_in=present)
        case e.EntrantWithdrawn(entrant):
            return state.with_entrance(entrant, active=False, checked_in=False)
        case e.EntrantReturned(entrant):
            return state.with_entrance(entrant, active=True, checked_in=True)
        case e.RoundDrafted(number, tables, byes, final):
            draft = Stage(number, tuple(Table(each.number, each.entrants) for each in tables), byes, final)
            return replace(state, stages=(*state.released, draft), drafts=state.drafts + 1)
        case e.EntrantsMoved(number, moved, tables, byes):
            stage = state.stage(number)
            by_number = {table.number: table for table in stage.tables}
            by_number |= {each.number: Table(each.number, each.entrants, ends_at=stage.ends_at) for each in tables}
            kept = tuple(by_number[each] for each in sorted(by_number) if by_number[each].entrants)
            return state.with_stage(number, tables=kept, byes=byes, moved=stage.moved | set(moved))
        case e.RoundReleased(number):
            return state.with_stage(number, released=True)
        case e.TableOpened(number, table, game):
            return replace(state.with_table(number, table, game=game), games=(*state.games, game))
        case e.ResultRecorded(number, table, head=head, scores=scores):
            return state.with_table(number, table, scores=scores, head=head)
        case e.ResultWithdrawn(number, table):
            return state.with_table(number, table, scores=None, head=None)
        case e.PaperResultEntered(number, table, scores):
            return state.with_table(number, table, scores=scores, head=None)
        case e.MessagePosted(text):
            return replace(state, message=text)
        case e.TournamentClosed():
            return replace(state, closed=True, stages=state.released, message="")
        case e.TournamentReopened():
            return replace(state, closed=False)
    return evolve_clock(state, event, at)
