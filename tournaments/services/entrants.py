"""Entering players, typed or from a roster, and their comings and goings."""

from collections.abc import Sequence

from clubs.models import Player
from clubs.players.identity import Named, players_for
from clubs.spelling import name_key
from tournaments.rules import entries
from tournaments.rules.events import EntrantAdded
from tournaments.selectors.loading import Loaded
from tournaments.services.editing import Edit, Sender, editing
from tournaments.services.matching import entrants_by_player


def _add(edit: Edit, players: Sequence[Player]) -> None:
    entries.check_room(edit.state, len(players))
    entered = edit.state.entrants
    groups = {name_key(edit.players[entrant].group): each.group for entrant, each in entered.items() if each.group}
    groups[""] = None
    for number, player in enumerate(players, len(entered) + 1):
        groups.setdefault(name_key(player.group), number)
    edit.record(*(EntrantAdded(player.pk, groups[name_key(player.group)]) for player in players))
    edit.players.update({player.pk: player for player in players})


def enter(sender: Sender, named: Named) -> tuple[Loaded, Player]:
    """Always one more entrant, since two people may share a name."""
    with editing(sender) as edit:
        [player] = players_for(edit.club, edit.actor, [named], exclude=edit.state.entrants)
        _add(edit, [player])
        return edit, player


def enter_roster(sender: Sender, rows: Sequence[Named]) -> list[tuple[str, bool]]:
    """Each row's entrant, and whether they are new to the tournament."""
    with editing(sender) as edit:
        entered = entrants_by_player(edit)
        players = players_for(edit.club, edit.actor, rows, prefer=entered)
        _add(edit, [player for player in players if player.pk not in entered])
        return [(entered.get(player.pk, player.pk), player.pk not in entered) for player in players]


def check_in(sender: Sender, entrant: str, present: bool) -> Loaded:
    with editing(sender) as edit:
        edit.record(*entries.check_in(edit.state, entrant, present, edit.name))
        return edit


def withdraw(sender: Sender, entrant: str, reason: str) -> Loaded:
    with editing(sender) as edit:
        edit.record(entries.withdraw(edit.state, entrant, reason, edit.name))
        return edit


def withdraw_absent(sender: Sender) -> None:
    with editing(sender) as edit:
        edit.record(*entries.withdraw_absent(edit.state))


def bring_back(sender: Sender, entrant: str) -> Loaded:
    with editing(sender) as edit:
        edit.record(entries.bring_back(edit.state, entrant, edit.name))
        return edit
