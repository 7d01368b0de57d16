"""A tournament's list of prizes, written from the club's stream."""

from collections.abc import Collection

import msgspec

from clubs.audit import club_stream
from eventlog import store
from eventlog.models import StoredEvent
from results.prizes.models import PrizeList
from results.prizes.rules.events import CategoryFilled, PrizesListed
from results.prizes.selectors.lists import prize_list


def project(club: int, event: PrizesListed | CategoryFilled) -> None:
    row = prize_list(club, event.tournament)
    if isinstance(event, PrizesListed):
        row.version = event.version
        row.listed = msgspec.to_builtins(event.prizes)
        row.several = event.several
    elif event.entrants:
        row.categories[event.category] = list(event.entrants)
    else:
        row.categories.pop(event.category, None)
    row.save()


def rebuild_prizes(club: int, **kwargs: object) -> None:
    PrizeList.objects.filter(club=club).delete()
    stored = StoredEvent.objects.filter(club=club, type__in=[PrizesListed.type, CategoryFilled.type])
    for _, record in store.select(stored.order_by("position")):
        event = record.entry().event
        assert isinstance(event, PrizesListed | CategoryFilled)
        project(club, event)


def show_erasures(club: int, streams: Collection[str], **kwargs: object) -> None:
    if club_stream(club) in streams:
        rebuild_prizes(club)
