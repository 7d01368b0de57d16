"""The one reading of `since` and `until`, for every route and page."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated, NamedTuple

from django.utils import timezone
from msgspec import Meta

from eventlog.refusals import Malformed

Since = Annotated[
    str, Meta(description="From the start of this day or time, such as 2027-01-09. With no offset, it is in UTC.")
]
Until = Annotated[
    str, Meta(description="To the end of this day, minute or second, such as 2027-01-09T19:30. Read as `since` is.")
]

_CLOCK = re.compile(r"[\d-]{8,10}[^\d-]([\d:]+)")
_UNITS = {0: timedelta(days=1), 2: timedelta(hours=1), 4: timedelta(minutes=1), 6: timedelta(seconds=1)}
_FINEST = timedelta(milliseconds=1)  # the log keeps no finer time


class Period(NamedTuple):
    """In UTC. `start` is in it, and `end` is the first moment after it. None is no limit."""

    start: datetime | None
    end: datetime | None


def period(since: str | None, until: str | None) -> Period:
    """Each end includes the whole of the day, minute or second that it names.

    With no offset it is in the current zone, which is the browser's on a page and UTC in the API.
    """
    start = _in_utc(_parsed(since)) if since else None
    end = _end_of(until) if until else None
    return Period(start, end)


def _parsed(typed: str) -> datetime:
    try:
        return datetime.fromisoformat(typed)
    except ValueError:
        detail = f"“{typed[:40]}” is no day or time. Write it as 2027-01-09, or 2027-01-09T19:30."
        raise Malformed("malformed", detail) from None


def _in_utc(at: datetime) -> datetime:
    try:
        return (at if at.tzinfo else timezone.make_aware(at)).astimezone(UTC)
    except OverflowError:
        return datetime.min.replace(tzinfo=UTC) if at.year == 1 else datetime.max.replace(tzinfo=UTC)


def _end_of(typed: str) -> datetime | None:
    """The unit is added on the wall clock, since a day on which the clocks change does not have 24 hours."""
    at = _parsed(typed)
    clock = _CLOCK.match(typed)
    digits = len(clock[1].replace(":", "")) if clock else 0
    unit = _FINEST if "." in typed or "," in typed else _UNITS.get(digits, _FINEST)
    try:
        return _in_utc(at + unit)
    except OverflowError:
        return None
