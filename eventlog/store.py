"""Writing and reading streams. Appending and reading are plain SQL, since every command and replay runs them."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, QuerySet
from msgspec import Raw
from msgspec.structs import asdict

from eventlog import news
from eventlog.chain import Record, decoder, seal
from eventlog.facts import Actor, Entry, Event
from eventlog.models import KeptText, StoredEvent
from eventlog.texts import Text, Texts, text_paths

_FIELDS = ("stream", "seq", "type", "v", "at", "actor_kind", "actor_id", "command", "data", "prev", "hash")
_COLUMNS = ", ".join(_FIELDS)
_ROW = f"(%s{', %s' * len(_FIELDS)})"
_ROWS_AT_ONCE = 1000  # both databases limit the values of one statement
_SELECT = f"SELECT {_COLUMNS} FROM events WHERE stream = %s AND seq > %s ORDER BY seq LIMIT %s"
_INSERT = f"""INSERT INTO events (club, position, {_COLUMNS}) WITH new (step, {_COLUMNS}) AS (VALUES {{rows}})
    SELECT %s, (SELECT COALESCE(MAX(position), 0) FROM events WHERE club = %s) + step, {_COLUMNS} FROM new"""

# SQLite's own wait for its one write lock polls with long sleeps. Queueing here is fair and far quicker.
_sqlite_writer = threading.RLock()


class _Held(threading.local):
    club: int | None = None
    waiting: tuple[int, Callable[[], None]] | None = None  # a club, and how its `one_transaction` begins


_held = _Held()


def now() -> datetime:
    """The time, to the millisecond that the log keeps."""
    exact = datetime.now(UTC)
    return exact.replace(microsecond=exact.microsecond // 1000 * 1000)


@contextmanager
def writing(club: int) -> Iterator[None]:
    """One transaction that holds the club's lock, which is the only lock that any write takes.

    A nested use joins the outer one with no savepoint: if it raises, the whole transaction is lost.
    """
    if _held.waiting and _held.waiting[0] == club:
        _held.waiting[1]()
    if is_writing(club):
        yield
        return
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [club])
        outer = _held.club
        _held.club = club
        try:
            yield
        finally:
            _held.club = outer


def is_writing(club: int) -> bool:
    return _held.club == club


@contextmanager
def one_transaction(club: int, once_locked: Callable[[], None] | None = None) -> Iterator[None]:
    """Join every `writing(club)` inside into one. It begins at the first, so slow work before that holds no lock."""
    with ExitStack() as until_the_end:

        def begin() -> None:
            _held.waiting = None
            until_the_end.enter_context(writing(club))
            if once_locked:
                once_locked()

        _held.waiting = club, begin
        try:
            yield
        finally:
            _held.waiting = None


def publish(club: int, *topics: str, payload: object = None) -> None:
    """Once this transaction commits, wake whoever watches the club or these topics."""
    transaction.on_commit(partial(news.announce, news.club_topic(club), *topics, payload=payload))


def append(club: int, stream: str, entries: Sequence[Entry], prev: str | None) -> list[Record]:
    """Add events after the one whose hash is `prev`. The caller is inside `writing(club)`, and must `publish` them."""
    assert is_writing(club)
    records, texts = seal(stream, entries, prev)
    gap = entries[0].event.gap if entries else 0
    for start in range(0, len(records), _ROWS_AT_ONCE):
        _insert(club, records[start : start + _ROWS_AT_ONCE], gap=0 if start else gap)
    if texts:
        KeptText.objects.bulk_create(KeptText(club=club, **asdict(text)) for text in texts.values())
    return [record.with_texts(texts) for record in records]


def _insert(club: int, records: list[Record], gap: int) -> None:
    values = [value for offset, record in enumerate(records, gap + 1) for value in (offset, *_row(record))]
    with connection.cursor() as cursor:
        cursor.execute(_INSERT.format(rows=", ".join([_ROW] * len(records))), [*values, club, club])


def append_command(club: int, stream: str, actor: Actor, *events: Event) -> list[Record]:
    """Add one command's events to the end of a stream, wherever that is."""
    with writing(club):
        last = StoredEvent.objects.filter(stream=stream).order_by("-seq").values_list("seq", "hash").first()
        version, prev = last or (0, None)
        at = now()
        entries = [Entry(seq, version + 1, at, actor, event) for seq, event in enumerate(events, version + 1)]
        publish(club, stream)
        return append(club, stream, entries, prev)


def texts_of(streams: Collection[str]) -> Texts:
    rows = KeptText.objects.filter(stream__in=streams).order_by("seq", "field")
    return {text.place: text for text in (Text(*row) for row in rows.values_list(*Text.__struct_fields__))}


def _has_typed_text(record: Record) -> bool:
    if not text_paths(record.type):
        return False
    marked = record.marked()
    return bool(marked.hashed() or marked.typed())


def with_texts(records: Sequence[Record]) -> list[Record]:
    """Stored records as they are served. It takes a query only if someone typed into one of them."""
    streams = {record.stream for record in records if _has_typed_text(record)}
    texts = texts_of(streams) if streams else {}
    return [record.with_texts(texts) for record in records]


def read(stream: str, after: int = 0, limit: int = 2**31) -> list[Record]:
    return with_texts(read_as_stored(stream, after, limit))


def read_as_stored(stream: str, after: int = 0, limit: int = 2**31) -> list[Record]:
    """In the form that was hashed."""
    return [_record(row) for row in _read_rows(stream, after, limit)]


def _read_rows(stream: str, after: int = 0, limit: int = 2**31) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(_SELECT, [stream, after, limit])
        return list(cursor.fetchall())


def read_entries(stream: str) -> tuple[str, list[Entry]]:
    """The head hash, and every event ready to fold. It is `read` without the cost of records."""
    rows = _read_rows(stream)
    marked = with_texts([_record(row) for row in rows if text_paths(row[2])])
    plain = {record.seq: record.data for record in marked}
    return rows[-1][-1], [
        Entry(seq, command, datetime.fromisoformat(at), Actor(kind, actor), decoder(name, v)(plain.get(seq) or data))
        for _, seq, name, v, at, kind, actor, command, data, _, _ in rows
    ]


def select(events: QuerySet[StoredEvent]) -> list[tuple[int, Record]]:
    """The events of any query, each with its position in the club's feed."""
    stored = select_as_stored(events)
    return list(zip((position for position, _ in stored), with_texts([record for _, record in stored]), strict=True))


def select_as_stored(events: QuerySet[StoredEvent]) -> list[tuple[int, Record]]:
    return [(row[0], _record(row[1:])) for row in events.values_list("position", *_FIELDS)]


def latest(events: QuerySet[StoredEvent]) -> Record | None:
    found = select(events.order_by("-position")[:1])
    return found[0][1] if found else None


def latest_position(club: int) -> int:
    return StoredEvent.objects.filter(club=club).aggregate(last=Max("position"))["last"] or 0


def feed(club: int, after: int, limit: int) -> list[tuple[int, Record]]:
    return select(StoredEvent.objects.filter(club=club, position__gt=after).order_by("position")[:limit])


def _row(record: Record) -> tuple[Any, ...]:
    head = (record.stream, record.seq, record.type, record.v, record.at, record.actor.kind, record.actor.id)
    return (*head, record.command, bytes(record.data).decode(), record.prev, record.hash)


def _record(row: Sequence[Any]) -> Record:
    stream, seq, name, v, at, actor_kind, actor_id, command, data, prev, digest = row
    return Record(stream, seq, name, v, at, Actor(actor_kind, actor_id), command, Raw(data), prev, digest)
