"""The log of words that staff have looked up."""

from msgspec import Struct

from clubs.callers import Caller
from clubs.events import WordLookedUp
from eventlog import store
from eventlog.chain import Record
from eventlog.facts import Actor
from eventlog.models import StoredEvent
from web.api.endpoints import ApiView, Page, endpoint, narrowed
from web.pagination import Before, Limit, next_url, paginate
from web.permissions import READ_CLUB


class WordChecksQuery(Struct):
    before: Before | None = None
    limit: Limit = 100


class LoggedCheck(Struct):
    """It has no verdict, because every role can read it."""

    word: str
    dictionary: str
    at: str
    actor: Actor


def _logged(record: Record) -> LoggedCheck:
    event = record.entry().event
    assert isinstance(event, WordLookedUp)
    return LoggedCheck(event.word, event.dictionary, record.at, record.actor)


class WordChecksView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: WordChecksQuery) -> Page[LoggedCheck]:
        """List the words that staff have looked up, newest first."""
        events = StoredEvent.objects.filter(club=caller.club, type=WordLookedUp.type).order_by("-position")
        events = narrowed(events, position__lt=query.before)
        found, before = paginate(lambda count: store.select(events[:count]), query.limit, lambda row: row[0])
        return Page([_logged(record) for _, record in found], next_url(self.request, before=before))
