"""The club's feed: every event, in the order of commit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from clubs.callers import Caller
from eventlog import news, store
from eventlog.chain import Record
from eventlog.filtering import feed_of_types, known_types
from eventlog.marks import check_feed_mark, feed_mark
from eventlog.refusals import BadValue
from web.api.endpoints import ApiView, endpoint
from web.api.polling import After, Polling
from web.pagination import next_url
from web.permissions import READ_CLUB


class FeedQuery(Polling):
    after: Annotated[After | Literal["now"], Meta(description="A cursor, or `now` to learn the latest one.")] = 0
    type: Annotated[str, Meta(description="Only these types of event, with commas between them.")] = ""


class FeedPage(Struct):
    """The next request sends `cursor` as `after`, with `history`. `next` is it, or null after an empty page."""

    results: list[Record]
    next: str | None
    cursor: int
    history: str | None


class FeedView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: FeedQuery) -> FeedPage:
        """Read every event of the club, with no gap and no repeat."""
        if query.after == "now":
            latest = store.latest_position(caller.club)
            return FeedPage([], None, latest, feed_mark(caller.club, latest))
        check_feed_mark(caller.club, query.after, query.history)
        types = known_types(",".join(self.request.query_params.getlist("type")).split(","))
        events, cursor = feed_of_types(caller.club, types, query.after, query.limit)
        if events:
            history = feed_mark(caller.club, cursor)
            following = next_url(self.request, after=cursor, history=history)
            return FeedPage([record for _, record in events], following, cursor, history)
        if query.after > (latest := store.latest_position(caller.club)):
            detail = f"The feed ends at cursor {latest}. The club may have been restored from a backup."
            raise BadValue("bad_cursor", detail)
        self.wait_for([news.club_topic(caller.club)], query.wait)
        return FeedPage([], None, cursor, feed_mark(caller.club, cursor))
