"""The club's feed: every event, in the order of commit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from clubs.api.endpoints import ApiView, Page, endpoint, next_url
from clubs.callers import Caller
from clubs.limits import LONGEST_WAIT
from eventlog import news, store
from eventlog.chain import Record
from eventlog.refusals import BadValue

After = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class _Polling(Struct):
    limit: Annotated[int, Meta(ge=1, le=1000)] = 1000
    wait: Annotated[float, Meta(ge=0, le=LONGEST_WAIT, description="Seconds to wait while there is none.")] = 0


class EventsQuery(_Polling):
    after: After = 0

    def page_of(self, view: ApiView, stream: str) -> Page[Record]:
        records = store.read(stream, self.after, self.limit + 1)
        if not records:
            view.wait_for(stream, self.wait)
        more = len(records) > self.limit
        return Page(records[: self.limit], next_url(view.request, after=records[-2].seq) if more else None)


class FeedQuery(_Polling):
    after: Annotated[After | Literal["now"], Meta(description="A cursor, or `now` to learn the latest one.")] = 0


class FeedPage(Struct):
    """`cursor` is the `after` of the next request. `next` is that request, or null when this page is empty."""

    results: list[Record]
    next: str | None
    cursor: int


class FeedView(ApiView):
    @endpoint("viewer")
    def get(self, caller: Caller, query: FeedQuery) -> FeedPage:
        """Read every event of the club, with no gap and no repeat."""
        if query.after == "now":
            return FeedPage([], None, store.latest_position(caller.club))
        events = store.feed(caller.club, query.after, query.limit)
        if not events and query.after > (latest := store.latest_position(caller.club)):
            raise BadValue(
                "bad_cursor", f"The feed ends at cursor {latest}. The club may have been restored from a backup."
            )
        if not events:
            self.wait_for(news.club_topic(caller.club), query.wait)
        cursor = events[-1][0] if events else query.after
        return FeedPage(
            [record for _, record in events], next_url(self.request, after=cursor) if events else None, cursor
        )
