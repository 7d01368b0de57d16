"""A club's own stream."""

from django.db.models import Subquery

from clubs.models import Club
from eventlog import news, store
from eventlog.facts import Actor, Event
from eventlog.models import StoredEvent


def club_stream(club: int) -> str:
    """It is also the topic of news about names, privacy and seasons."""
    return Club.objects.values_list("stream", flat=True).get(pk=club)


def record(club: int, actor: Actor, *events: Event) -> None:
    store.append_command(club, club_stream(club), actor, *events)


def club_head(club: int) -> str:
    """It changes with each rename, merge, erasure and choice of privacy, so whatever keeps names is keyed on it."""
    stream = Subquery(Club.objects.filter(pk=club).values("stream"))
    return StoredEvent.objects.filter(stream=stream).values_list("hash", flat=True).latest("seq")


def recheck_access(club: int) -> None:
    """Make every open socket of the club prove its right again, once this transaction commits."""
    store.publish(club, news.access_topic(club))
