"""A restore that cannot tell whose access ended after the backup puts staff, API tokens and webhooks on hold."""

from clubs.sentences import Name, phrase
from eventlog.facts import Event, event
from eventlog.models import StoredEvent
from eventlog.refusals import Forbidden


@event("access_held")
class AccessHeld(Event, frozen=True):
    """After a restore, staff, API tokens and webhooks wait until their list is confirmed. Tables play on."""


@event("access_confirmed")
class AccessConfirmed(Event, frozen=True):
    """Whoever restored the club has said who still has access."""


@phrase.register
def _held(event: AccessHeld, name: Name) -> str:
    return "put the backup's staff, API tokens and webhooks on hold"


@phrase.register
def _confirmed(event: AccessConfirmed, name: Name) -> str:
    return "confirmed who has access after the restore"


def hold_of(club: int) -> str | None:
    """The hash of the event that began it, while it lasts."""
    steps = StoredEvent.objects.filter(club=club, type__in=(AccessHeld.type, AccessConfirmed.type))
    latest = max(steps.values_list("position", "type", "hash"), default=None)
    return latest[2] if latest and latest[1] == AccessHeld.type else None


def check_not_on_hold(club: int) -> None:
    if hold_of(club):
        detail = (
            "The club was restored from a backup, so staff and API tokens are on hold. Whoever restored it must "
            "confirm who has access. The server prints the link for that each time it starts."
        )
        raise Forbidden("access_on_hold", detail)
