"""Erasing what a tournament keeps of a player beside its log."""

from collections.abc import Collection

from eventlog import store
from eventlog.models import StoredEvent
from tournaments.models import GroupName
from tournaments.rules.events import EntrantAdded
from tournaments.selectors.loading import find


def erase_group_names(club: int, erased: Collection[str], **kwargs: object) -> None:
    """A group may bear a family's name, so it loses that with its last named member."""
    for tournament in _tournaments_entered(club, erased):
        loaded = find(club, tournament)
        entrants = loaded.state.entrants
        in_use = {entrants[entrant].group for entrant in entrants if not loaded.players[entrant].erased}
        for number in loaded.group_names.keys() - in_use:
            GroupName.objects.filter(tournament=tournament, number=number).update(name=f"Group {number}")


def _tournaments_entered(club: int, players: Collection[str]) -> set[str]:
    entered = set()
    for _, record in store.select(StoredEvent.objects.filter(club=club, type=EntrantAdded.type)):
        event = record.entry().event
        if isinstance(event, EntrantAdded) and event.entrant in players:
            entered.add(record.stream)
    return entered
