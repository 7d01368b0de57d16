"""Free text about an event. It may name a child, so the log holds only its salted hash, and it can be erased."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterable

from clubs.audit import record
from clubs.models import Remark
from clubs.sentences import Name, phrase
from eventlog import indexing, news, store
from eventlog.chain import BadEvent
from eventlog.facts import Actor, Entry, Event, event
from eventlog.models import StoredEvent
from eventlog.refusals import BadValue, Missing

MOST_ON_ONE_EVENT = 20

Place = tuple[str, int]  # a stream, and an event's `seq` in it


@event("remark_made")
class RemarkMade(Event, frozen=True):
    """On event `seq` of `stream`. `sha256` is of the salt followed by the text, and neither is in the log."""

    remark: str
    stream: str
    seq: int
    sha256: str


@event("remark_erased")
class RemarkErased(Event, frozen=True):
    remark: str
    stream: str
    seq: int


@phrase.register
def _made(event: RemarkMade, name: Name) -> str:
    return f"made a remark on event {event.seq}"


@phrase.register
def _erased(event: RemarkErased, name: Name) -> str:
    return f"erased a remark on event {event.seq}"


def digest_of(remark: Remark) -> str:
    return hashlib.sha256((remark.salt + remark.text).encode()).hexdigest()


def _index(club: int, remark: Remark) -> None:
    indexing.refresh_texts(club, StoredEvent.objects.filter(stream=remark.stream, seq=remark.seq))


def add_remark(club: int, actor: Actor, stream: str, seq: int, text: str) -> Remark:
    if not text.strip():
        raise BadValue("bad_remark", "A remark needs some text.")
    with store.writing(club):
        if not StoredEvent.objects.filter(club=club, stream=stream, seq=seq).exists():
            raise BadValue("unknown_event", "The club's log has no such event.")
        if Remark.objects.filter(stream=stream, seq=seq).count() >= MOST_ON_ONE_EVENT:
            raise BadValue("bad_remark", f"An event takes at most {MOST_ON_ONE_EVENT} remarks.")
        remark = Remark.objects.create(
            club_id=club,
            stream=stream,
            seq=seq,
            author=actor.id,
            at=store.now(),
            salt=secrets.token_hex(16),
            text=text.strip(),
        )
        record(club, actor, RemarkMade(remark.pk, stream, seq, digest_of(remark)))
        _index(club, remark)
        store.publish(club, news.urgent_topic(club))
        return remark


def erase_remark(club: int, actor: Actor, remark_id: str) -> Remark:
    """The salt goes too, so that the hash confirms no guess."""
    with store.writing(club):
        remark = Remark.objects.filter(club=club, pk=remark_id).first()
        if remark is None:
            raise Missing("unknown_remark", "The club has no such remark.")
        if not remark.is_erased:
            remark.salt = ""
            remark.text = ""
            remark.save()
            record(club, actor, RemarkErased(remark.pk, remark.stream, remark.seq))
            _index(club, remark)
            store.publish(club, news.urgent_topic(club))
        return remark


def remarks_in(streams: Iterable[str]) -> dict[Place, list[Remark]]:
    found = defaultdict(list)
    for remark in Remark.objects.filter(stream__in=set(streams)).order_by("at"):
        found[remark.stream, remark.seq].append(remark)
    return dict(found)


def check_remarks(stream: str, entries: list[Entry]) -> None:
    """Each remark of a club's stream is as it was made, or was erased on the record."""
    erased = {entry.event.remark for entry in entries if isinstance(entry.event, RemarkErased)}
    kept = Remark.objects.filter(club__stream=stream).in_bulk()
    for entry in entries:
        made = entry.event
        if not isinstance(made, RemarkMade) or made.remark in erased:
            continue
        remark = kept.get(made.remark)
        if remark is None or made != RemarkMade(remark.pk, remark.stream, remark.seq, digest_of(remark)):
            raise BadEvent(stream, entry.seq, "its remark has been changed or removed")
