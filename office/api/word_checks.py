"""The log of words that staff have looked up."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from clubs.events import WordLookedUp
from eventlog import store
from eventlog.chain import Record
from eventlog.facts import Actor
from eventlog.models import StoredEvent
from web.api.endpoints import ApiView, Page, endpoint, narrowed, next_url
from web.permissions import READ_CLUB


class WordChecksQuery(Struct):
    before: Annotated[int, Meta(ge=0, le=2**53, description="The cursor, as `next` gives it.")] | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 100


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
        found = store.select(narrowed(events, position__lt=query.before)[: query.limit + 1])
        shown = found[: query.limit]
        more = next_url(self.request, before=shown[-1][0]) if len(found) > query.limit else None
        return Page([_logged(record) for _, record in shown], more)
