"""Events as entries of the audit trail: who, what, when and why."""

import re
from collections.abc import Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

import msgspec
from django.db.models import Q
from django.utils.text import capfirst
from msgspec import Struct

from clubs.sentences import phrase
from eventlog import store
from eventlog.chain import Record
from eventlog.facts import Event
from eventlog.models import StoredEvent
from games.models import GameRow
from games.rules.dockets import OPENING_EVENTS
from games.rules.struck import struck_out
from games.selectors.loading import folds
from referee.selectors.beside_the_log import BesideTheLog, NamedActor, RemarkDocument
from referee.selectors.filters import Filters, matching
from tournaments.models import TournamentRow

_ID = re.compile(rb'"([0-9a-f-]{36})"')
_UNREADABLE = (ValueError, LookupError, AssertionError, msgspec.DecodeError)


class AuditEntry(Struct):
    """`reason` is the event's `reason` or `note`. `struck` says that a rewind took it back.

    `intact` says that the event matches its hash, and follows the one before it in its stream.
    """

    position: int
    sentence: str
    at: str
    actor: NamedActor
    reason: str
    remarks: list[RemarkDocument]
    struck: bool
    intact: bool
    where: str
    game: str | None
    case: int | None
    tournament: str | None
    event: Record


class TrailPage(NamedTuple):
    entries: list[AuditEntry]
    next_page: int | None


def trail_page(club: int, filters: Filters, size: int) -> TrailPage:
    """Newest first."""
    events = matching(club, filters).filter(position__lt=filters.before).order_by("-position")
    found = store.select(events[: size + 1])
    entries = audit_entries(club, found[:size])
    return TrailPage(entries, entries[-1].position if len(found) > size else None)


def entries_of_game(row: GameRow, first: int, last: int) -> list[AuditEntry]:
    events = StoredEvent.objects.filter(stream=row.pk, seq__range=(first, last)).order_by("seq")
    return audit_entries(row.club_id, store.select(events))


def audit_entries(club: int, events: Sequence[tuple[int, Record]]) -> list[AuditEntry]:
    """For any events of one club, in a number of queries that does not grow with them."""
    setting = _Setting(club, [record for _, record in events])
    return [setting.entry(position, record) for position, record in events]


def reason_of(event: Event) -> str:
    return getattr(event, "reason", "") or getattr(event, "note", "")


class _Setting:
    """All that some events refer to."""

    def __init__(self, club: int, records: Sequence[Record]) -> None:
        streams = {record.stream for record in records}
        ids = {found.decode() for record in records for found in _ID.findall(bytes(record.data))}
        self.games = GameRow.objects.in_bulk(streams | ids)
        self.tournaments = dict(TournamentRow.objects.filter(pk__in=streams | ids).values_list("pk", "name"))
        ids |= {player for row in self.games.values() for player in row.players}
        ids |= {record.actor.id for record in records}
        self.beside = BesideTheLog(streams, ids)
        self.struck = _struck_in(club, self.games)
        self.hashes = _hashes_before(records)
        self.as_stored = _as_stored(records)

    def name(self, stream: str, key: str | int) -> str:
        player = self.games[stream].players[key - 1] if isinstance(key, int) else key
        return self.beside.names.get(player) or self.tournaments.get(player, "someone")

    def entry(self, position: int, record: Record) -> AuditEntry:
        follows_on = record.prev == self.hashes.get((record.stream, record.seq - 1))
        entry = AuditEntry(
            position,
            sentence="This event cannot be read",
            at="",
            actor=self.beside.actor(record.actor),
            reason="",
            remarks=self.beside.remarks((record.stream, record.seq)),
            struck=record.seq in self.struck.get(record.stream, ()),
            intact=follows_on and record.hash == self.as_stored.get(record.hash, record).digest(),
            where="Club",
            game=None,
            case=None,
            tournament=None,
            event=record,
        )
        self._place(entry, record.stream)
        try:
            event = record.entry().event
            entry.sentence = capfirst(phrase(event, partial(self.name, record.stream)))
        except _UNREADABLE:
            entry.event = msgspec.structs.replace(record, data=msgspec.Raw(b"{}"))
            return entry
        entry.at = record.at
        entry.reason = reason_of(event)
        entry.case = record.seq if isinstance(event, OPENING_EVENTS) else getattr(event, "case", None) or None
        self._place(entry, getattr(event, "stream", record.stream))  # a remark belongs where its subject is
        return entry

    def _place(self, entry: AuditEntry, stream: str) -> None:
        if game := self.games.get(stream):
            entry.where = game.label
            entry.game = game.pk
            entry.tournament = game.tournament or None
        elif stream in self.tournaments:
            entry.where = self.tournaments[stream]
            entry.tournament = stream


def _struck_in(club: int, games: dict[str, GameRow]) -> dict[str, set[int]]:
    rewinds = StoredEvent.objects.filter(club=club, stream__in=games, type="game_rewound")
    try:
        rewound = folds.fold_many({stream: games[stream].head for stream in rewinds.values_list("stream", flat=True)})
    except _UNREADABLE:  # the trail must still open, to show which event was tampered with
        return {}
    return {stream: struck_out(game) for stream, game in rewound.items()}


def _as_stored(records: Sequence[Record]) -> dict[str, Record]:
    """By hash, those whose text has been put back."""
    changed = [record for record in records if record.hashed]
    events = StoredEvent.objects.filter(
        stream__in={each.stream for each in changed}, hash__in=[each.hash for each in changed]
    )
    return {record.hash: record for _, record in store.select_as_stored(events)}


def _hashes_before(records: Sequence[Record]) -> dict[tuple[str, int], str]:
    hashes = {(record.stream, record.seq): record.hash for record in records}
    if lacking := {(record.stream, record.seq - 1) for record in records} - hashes.keys():
        events = StoredEvent.objects.filter(reduce(or_, (Q(stream=stream, seq=seq) for stream, seq in lacking)))
        hashes |= {(stream, seq): digest for stream, seq, digest in events.values_list("stream", "seq", "hash")}
    return hashes
