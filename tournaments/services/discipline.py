"""Penalties, grants and disqualification."""

from tournaments.rules import discipline
from tournaments.selectors.loading import LoadedTournament
from tournaments.services.editing import Sender, editing
from tournaments.services.following import withdraw_erased


def adjust_points(sender: Sender, entrant: str, points: int, reason: str) -> LoadedTournament:
    with editing(sender) as edit:
        edit.record(discipline.adjust_points(edit.state, edit.state.entry_of(entrant), points, reason))
        return edit


def disqualify(sender: Sender, entrant: str, reason: str, unrate: bool = False) -> LoadedTournament:
    with editing(sender) as edit:
        edit.record(discipline.disqualify(edit.state, edit.state.entry_of(entrant), reason, edit.name, unrate))
        return edit


def reinstate(sender: Sender, entrant: str, reason: str) -> LoadedTournament:
    with editing(sender) as edit:
        edit.record(discipline.reinstate(edit.state, edit.state.entry_of(entrant), reason, edit.name))
        withdraw_erased(edit)
        return edit
