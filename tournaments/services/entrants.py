"""Entering players, typed or from a roster, and their comings and goings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from clubs.models import Player
from clubs.names import clean_name
from tournaments.rules import entries
from tournaments.rules.events import EntrantAdded
from tournaments.selectors.loading import Loaded
from tournaments.services.editing import Edit, Sender, editing

Named = tuple[str, str]  # a name and a group


def _plain(text: str) -> str:
    return text.casefold().replace("’", "'")


def _by_name(players: Iterable[Player]) -> defaultdict[Named, list[Player]]:
    found = defaultdict(list)
    for player in players:
        found[_plain(player.name), _plain(player.group)].append(player)
    return found


def _take(players: defaultdict[Named, list[Player]], name: str, group: str) -> Player | None:
    namesakes = players[_plain(name), _plain(group)]
    namesakes.sort(key=lambda player: player.name != name)  # one who is spelled just so comes first
    return namesakes.pop(0) if namesakes else None


def already_entered(tournament: Loaded, rows: Sequence[Named]) -> list[Player | None]:
    """Each entrant answers for one row with their name and group, so namesakes are told apart by counting."""
    entered = _by_name(tournament.players[entrant] for entrant in tournament.state.entrants)
    return [_take(entered, *row) for row in rows]


def _enter(edit: Edit, rows: Sequence[Named]) -> list[Player]:
    """A player of the club with the same name and group is the same person, unless already entered."""
    entries.check_room(edit.state, len(rows))
    club = Player.objects.filter(club=edit.club).order_by("pk")
    known = _by_name(player for player in club if player.pk not in edit.state.entrants)
    groups = {edit.players[entrant].group.casefold(): each.group for entrant, each in edit.state.entrants.items()} | {
        "": None
    }
    players = [
        _take(known, name, group) or Player.objects.create(club_id=edit.club, name=name, group=group)
        for name, group in rows
    ]
    for number, player in enumerate(players, len(edit.state.entrants) + 1):
        groups.setdefault(player.group.casefold(), number)
    edit.record(*(EntrantAdded(player.pk, groups[player.group.casefold()]) for player in players))
    edit.players.update({player.pk: player for player in players})
    return players


def enter(sender: Sender, name: str, group: str) -> tuple[Loaded, Player]:
    """Always one more entrant, since two people may share a name."""
    with editing(sender) as edit:
        return edit, _enter(edit, [(clean_name(name), group.strip() and clean_name(group, "A group"))])[0]


def enter_roster(sender: Sender, rows: Sequence[Named]) -> list[tuple[Player, bool]]:
    """Each row's player, and whether they are new to the tournament."""
    with editing(sender) as edit:
        entered = already_entered(edit, rows)
        added = iter(_enter(edit, [row for row, player in zip(rows, entered, strict=True) if player is None]))
        return [(player or next(added), player is None) for player in entered]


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
