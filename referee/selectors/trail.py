"""Events as lines of the audit trail: who, what, when and why."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_

import msgspec
from django.db.models import Q
from django.urls import reverse

from clubs.names import all_names
from clubs.sentences import phrase
from eventlog.chain import Record
from eventlog.facts import Actor, Entry
from eventlog.models import StoredEvent
from games.models import GameRow
from games.rules.history import log_of
from games.rules.struck import struck_out
from games.selectors.loading import Loaded, folds
from tournaments.models import TournamentRow

_ID = re.compile(rb'"([0-9a-f-]{36})"')
_UNNAMED = {"table": "The table", "server": "The server", "operator": "The operator"}
_UNREADABLE = (ValueError, LookupError, AssertionError, msgspec.DecodeError)


@dataclass(frozen=True)
class Line:
    seq: int
    at: datetime | None
    who: str
    role: str
    what: str
    why: str
    struck: bool


@dataclass(frozen=True)
class AuditLine:
    """`intact` says that the event matches its hash, and follows the one before it in its stream."""

    position: int
    record: Record
    line: Line
    where: str
    url: str
    intact: bool


def _who(actor: Actor, names: dict[str, str]) -> tuple[str, str]:
    if actor.id in names:
        return names[actor.id], {"table": "score pad", "seat": "player"}.get(actor.kind, actor.kind)
    return _UNNAMED.get(actor.kind, "Someone"), ""


def _line(entry: Entry, name: Callable[[str | int], str], names: dict[str, str], struck: bool) -> Line:
    what = phrase(entry.event, name)
    why = getattr(entry.event, "reason", "") or getattr(entry.event, "note", "")
    return Line(entry.seq, entry.at, *_who(entry.actor, names), what[0].upper() + what[1:], why, struck)


def lines_of_game(loaded: Loaded, first: int, last: int) -> list[Line]:
    entries, struck = log_of(loaded.game)[first - 1 : last], struck_out(loaded.game)
    names = all_names(entry.actor.id for entry in entries)
    return [_line(entry, loaded.name, names, entry.seq in struck) for entry in entries]


def _struck_in(games: dict[str, GameRow], club: int) -> dict[str, set[int]]:
    rewinds = StoredEvent.objects.filter(club=club, stream__in=games, type="game_rewound")
    try:
        rewound = folds.fold_many({stream: games[stream].head for stream in rewinds.values_list("stream", flat=True)})
    except _UNREADABLE:  # the trail must still open, to show which event was tampered with
        return {}
    return {stream: struck_out(game) for stream, game in rewound.items()}


def _hashes_before(records: Sequence[Record]) -> dict[tuple[str, int], str]:
    hashes = {(record.stream, record.seq): record.hash for record in records}
    if lacking := {(record.stream, record.seq - 1) for record in records} - hashes.keys():
        events = StoredEvent.objects.filter(reduce(or_, (Q(stream=stream, seq=seq) for stream, seq in lacking)))
        hashes |= {(stream, seq): digest for stream, seq, digest in events.values_list("stream", "seq", "hash")}
    return hashes


def audit_lines(club: int, events: Sequence[tuple[int, Record]]) -> list[AuditLine]:
    """For any events of one club, in a number of queries that does not grow with them."""
    records = [record for _, record in events]
    streams = {record.stream for record in records}
    games = {row.pk: row for row in GameRow.objects.filter(pk__in=streams)}
    tournaments = dict(TournamentRow.objects.filter(pk__in=streams).values_list("pk", "name"))
    mentioned = {found.decode() for record in records for found in _ID.findall(bytes(record.data))}
    seated = {player for row in games.values() for player in row.players}
    names = all_names(mentioned | seated | {record.actor.id for record in records})
    struck, hashes = _struck_in(games, club), _hashes_before(records)

    def describe(position: int, record: Record) -> AuditLine:
        stream, game = record.stream, games.get(record.stream)

        def name(key: str | int) -> str:
            return names.get(game.players[key - 1] if game and isinstance(key, int) else str(key), "someone")

        try:
            line = _line(record.entry(), name, names, record.seq in struck.get(stream, ()))
        except _UNREADABLE:
            line = Line(record.seq, None, *_who(record.actor, names), "This event cannot be read", "", False)
        where, url = "Club", ""
        if game:
            where, url = game.label, reverse("referee:game", args=[stream], query={"version": record.seq})
        elif stream in tournaments:
            where, url = tournaments[stream], f"{reverse('tournaments:index')}/{stream}"
        intact = record.hash == record.digest() and record.prev == hashes.get((stream, record.seq - 1))
        return AuditLine(position, record, line, where, url, intact)

    return [describe(*each) for each in events]
