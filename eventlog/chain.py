"""The hashed form of an event, and the chain of hashes. Plain Python: it needs no database."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import cache

import msgspec
from msgspec import Raw, Struct

from eventlog.facts import EVENT_TYPES, UPGRADES, Actor, Entry, Event, stamp

# RFC 8785 asks for no more than sorted keys, given that keys are ASCII and that events hold no floats.
canonical = msgspec.json.Encoder(order="sorted").encode
_STAMP = re.compile(r"[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """An event as it is stored, served and exported."""

    stream: str
    seq: int
    type: str
    v: int
    at: str
    actor: Actor
    command: int
    data: Raw
    prev: str | None
    hash: str

    def digest(self) -> str:
        """What `hash` should be: the SHA-256 of every other field, in canonical form."""
        fields = msgspec.structs.asdict(self)
        del fields["hash"]
        return hashlib.sha256(canonical(fields)).hexdigest()

    def entry(self) -> Entry:
        event = decoder(self.type, self.v)(self.data)
        return Entry(self.seq, self.command, datetime.fromisoformat(self.at), self.actor, event)


@cache
def decoder(name: str, v: int) -> Callable[[Raw | bytes | str], Event]:
    """Reads the `data` of that type and version, upgraded if it is an old one."""
    kind = EVENT_TYPES.get(name)
    if kind and kind.v == v:
        return msgspec.json.Decoder(kind).decode
    if (name, v) not in UPGRADES:
        raise ValueError(f"{name} v{v} is unknown to this version of the program")
    return lambda data: decoder(name, v + 1)(canonical(UPGRADES[name, v](msgspec.json.decode(data))))


def seal(stream: str, entries: Iterable[Entry], prev: str | None) -> list[Record]:
    """Chain new events on to the one whose hash is `prev`."""
    records = []
    for entry in entries:
        event, data = entry.event, Raw(canonical(entry.event))
        record = Record(
            stream, entry.seq, event.type, event.v, stamp(entry.at), entry.actor, entry.command, data, prev, ""
        )
        prev = record.digest()
        records.append(msgspec.structs.replace(record, hash=prev))
    return records


class BadEvent(Exception):
    """The first event of a stream that cannot be trusted."""

    def __init__(self, stream: str, seq: int, why: str) -> None:
        super().__init__(f"Event {seq} of stream {stream} is bad: {why}.")
        self.stream, self.seq, self.why = stream, seq, why


def checked_entries(stream: str, records: Iterable[Record]) -> Iterator[Entry]:
    """Yield a stream's events, or raise `BadEvent` where its chain breaks."""
    prev, command = None, 1
    for seq, record in enumerate(records, 1):
        if (record.stream, record.seq) != (stream, seq):
            raise BadEvent(stream, seq, "it is missing or out of order")
        if record.hash != record.digest():
            raise BadEvent(stream, seq, "its content does not match its hash")
        if record.prev != prev:
            raise BadEvent(stream, seq, "it does not follow from the hash of the event before")
        if record.command not in (command, seq):
            raise BadEvent(stream, seq, "it belongs to no command")
        if not _STAMP.fullmatch(record.at):
            raise BadEvent(stream, seq, "its time is not in UTC to the millisecond")
        prev, command = record.hash, record.command
        try:
            yield record.entry()
        except (ValueError, msgspec.DecodeError) as error:
            raise BadEvent(stream, seq, f"it cannot be read: {error}") from None
