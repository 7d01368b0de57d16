"""Choosing events for the audit trail."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from django.db.models import Q, QuerySet
from msgspec import Meta, Struct

from clubs.players.selectors import Merges
from eventlog import store
from eventlog.chain import Record
from eventlog.facts import EVENT_TYPES
from eventlog.indexing import term
from eventlog.models import StoredEvent
from eventlog.refusals import Malformed
from eventlog.searching import Search, with_terms
from games.models import GameRow
from referee.selectors.groups import KINDS
from referee.selectors.terms import word_term
from web.periods import Since, Until, period

Id = Annotated[str, Meta(max_length=40)]
LAST_POSITION = 2**53
_BATCH = 500


class Filters(Struct):
    """`person` wrote the event. `reason` is searched for in reasons, notes and remarks."""

    game: Id = ""
    tournament: Id = ""
    player: Id = ""
    person: Id = ""
    kind: Annotated[str, Meta(max_length=40, description=f"{', '.join(KINDS)}, or a type of event.")] = ""
    word: Id = ""
    reason: Annotated[str, Meta(max_length=100)] = ""
    since: Since = ""
    until: Until = ""
    before: Annotated[int, Meta(ge=0, le=LAST_POSITION, description="The cursor, as `next` gives it.")] = LAST_POSITION


def _in_streams(club: int, streams: Q) -> Q:
    """The club is checked on each stream's first event. On every event, it tempts a planner to walk the whole log."""
    firsts = StoredEvent.objects.filter(streams, seq=1).values_list("stream", "club")
    return Q(stream__in=[stream for stream, owner in firsts if owner == club])


def _written_by(club: int, person: str) -> QuerySet[StoredEvent]:
    """An id belongs to one club, which is checked once, for the same reason."""
    events = StoredEvent.objects.filter(actor_id=person)
    owner = events.order_by("position").values_list("club", flat=True).first()
    return events if owner == club else events.none()


def of_tournament(club: int, tournament: str) -> QuerySet[StoredEvent]:
    """Its own events, its games', and those of the club that name it, such as its prizes."""
    games = GameRow.objects.filter(tournament=tournament).values_list("pk", flat=True)
    named = with_terms(club, [term("id", tournament)]).values("position")
    naming = StoredEvent.objects.filter(club=club, position__in=named).values("pk")
    return StoredEvent.objects.filter(_in_streams(club, Q(stream__in=[tournament, *games])) | Q(pk__in=naming))


def matching(club: int, filters: Filters) -> "QuerySet[StoredEvent, int]":
    """Their positions, oldest first."""
    if filters.kind and filters.kind not in KINDS and filters.kind not in EVENT_TYPES:
        detail = f"“{filters.kind}” is no kind. Give a type of event, or one of: {', '.join(KINDS)}."
        raise Malformed("malformed", detail)
    start, end = period(filters.since, filters.until)
    search = Search(club)
    if filters.game:
        search.among(StoredEvent.objects.filter(_in_streams(club, Q(stream=filters.game))))
    if filters.tournament:
        search.among(of_tournament(club, filters.tournament))
    if filters.word.strip():
        search.with_term(word_term(filters.word))
    if filters.player:
        search.with_term(*(term("id", each) for each in Merges(club).ids_of(filters.player)))
    if filters.reason.strip():
        search.with_text(filters.reason.strip())
    if filters.kind in EVENT_TYPES:
        search.among(StoredEvent.objects.filter(club=club, type=filters.kind))
    elif filters.kind not in ("", "all"):
        search.with_term(term("group", filters.kind))
    if filters.person:
        search.among(_written_by(club, filters.person))
    if start or end:
        search.between(start, end)
    return search.positions(filters.before)


def events_at(club: int, positions: Sequence[int]) -> list[tuple[int, Record]]:
    """Oldest first."""
    return store.select(StoredEvent.objects.filter(club=club, position__in=positions).order_by("position"))


def in_batches(club: int, positions: "QuerySet[StoredEvent, int]") -> Iterator[list[tuple[int, Record]]]:
    after = 0
    while batch := list(positions.filter(position__gt=after)[:_BATCH]):
        yield events_at(club, batch)
        after = batch[-1]
