"""Penalties, grants and disqualification."""

from tournaments.rules import discipline
from tournaments.selectors.loading import Loaded
from tournaments.services.editing import Sender, editing


def adjust_points(sender: Sender, entrant: str, points: int, reason: str) -> Loaded:
    with editing(sender) as edit:
        edit.record(discipline.adjust_points(edit.state, entrant, points, reason))
        return edit


def disqualify(sender: Sender, entrant: str, reason: str) -> Loaded:
    with editing(sender) as edit:
        edit.record(discipline.disqualify(edit.state, entrant, reason, edit.name))
        return edit


def reinstate(sender: Sender, entrant: str, reason: str) -> Loaded:
    with editing(sender) as edit:
        edit.record(discipline.reinstate(edit.state, entrant, reason, edit.name))
        return edit
