"""The club's feed: every event, in the order of commit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from clubs.callers import Caller
from eventlog import news, store
from eventlog.chain import Record
from eventlog.refusals import BadValue
from web.api.endpoints import ApiView, endpoint, next_url
from web.api.polling import After, Polling
from web.permissions import READ_CLUB


class FeedQuery(Polling):
    after: Annotated[After | Literal["now"], Meta(description="A cursor, or `now` to learn the latest one.")] = 0


class FeedPage(Struct):
    """`cursor` is the `after` of the next request. `next` is that request, or null when this page is empty."""

    results: list[Record]
    next: str | None
    cursor: int


class FeedView(ApiView):
    @endpoint(READ_CLUB)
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
