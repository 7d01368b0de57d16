"""Writing to a club's own stream."""

from clubs.models import Club
from eventlog import news, store
from eventlog.facts import Actor, Event


def record(club: int, actor: Actor, event: Event) -> None:
    store.append_command(club, Club.objects.values_list("stream", flat=True).get(pk=club), actor, event)


def recheck_access(club: int) -> None:
    """Make every open socket of the club prove its right again, once this transaction commits."""
    store.tell(club, news.access_topic(club))
