"""Ending spectators' links, of which the club's own code knows nothing."""

from collections.abc import Collection

from eventlog import store
from eventlog.facts import Actor
from eventlog.models import StoredEvent
from games.models import GameRow
from games.spectators import SpectatorLinkSet, set_spectator_link


def open_spectator_links(club: int) -> dict[str, str]:
    """By game, the hash of the event that opened its link."""
    links = {}
    for _, record in store.select(
        StoredEvent.objects.filter(club=club, type=SpectatorLinkSet.type).order_by("position")
    ):
        event = record.entry().event
        assert isinstance(event, SpectatorLinkSet)
        links[event.game] = record.hash if event.open else ""
    return {game: opening for game, opening in links.items() if opening}


def close_spectator_links(club: int, actor: Actor, only: Collection[str] | None = None) -> None:
    for row in GameRow.objects.filter(pk__in=list(open_spectator_links(club) if only is None else only)):
        set_spectator_link(row, actor, is_open=False)
