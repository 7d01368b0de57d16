"""Reading a stream by pages, and waiting for more."""

from typing import Annotated

from msgspec import Meta, Struct

from eventlog import store
from eventlog.chain import Record
from web.api.endpoints import ApiView, Page, next_url
from web.limits import LONGEST_WAIT

After = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Polling(Struct):
    limit: Annotated[int, Meta(ge=1, le=1000)] = 1000
    wait: Annotated[float, Meta(ge=0, le=LONGEST_WAIT, description="Seconds to wait while there is none.")] = 0


class EventsQuery(Polling):
    after: After = 0

    def page_of(self, view: ApiView, stream: str) -> Page[Record]:
        records = store.read(stream, self.after, self.limit + 1)
        if not records:
            view.wait_for(stream, self.wait)
        more = len(records) > self.limit
        return Page(records[: self.limit], next_url(view.request, after=records[-2].seq) if more else None)
