"""Taking an erased text out of seasons' names."""

from collections.abc import Collection

from clubs.audit import club_stream
from eventlog import store
from eventlog.models import StoredEvent
from results.seasons.models import Season
from results.seasons.rules.events import SeasonConfigured


def show_erasures(club: int, streams: Collection[str], **kwargs: object) -> None:
    if club_stream(club) not in streams:
        return
    configured = StoredEvent.objects.filter(club=club, type=SeasonConfigured.type).order_by("position")
    events = (record.entry().event for _, record in store.select(configured))
    names = {event.season: event.name for event in events if isinstance(event, SeasonConfigured)}
    for season, name in names.items():
        Season.objects.filter(pk=season).update(name=name)
