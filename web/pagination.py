"""Cursor pagination, for routes and pages alike."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from msgspec import Meta
from rest_framework.request import Request

Row = TypeVar("Row")
Cursor = TypeVar("Cursor")

Before = Annotated[int, Meta(ge=0, le=2**53, description="The cursor, as `next` gives it.")]
Limit = Annotated[int, Meta(ge=1, le=500)]


def paginate(
    first: Callable[[int], Iterable[Row]], size: int, cursor_of: Callable[[Row], Cursor]
) -> tuple[list[Row], Cursor | None]:
    """A page, and the cursor of its last row if more follow. `first` fetches up to that many rows."""
    rows = list(first(size + 1))
    return rows[:size], cursor_of(rows[size - 1]) if len(rows) > size else None


def next_url(request: Request, **cursor: object) -> str | None:
    """The same request for the next page, or None if there is no cursor."""
    if None in cursor.values():
        return None
    query = request.query_params.copy()
    for name, value in cursor.items():
        query[name] = str(value)
    return request.build_absolute_uri(f"{request.path}?{query.urlencode()}")
