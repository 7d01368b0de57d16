"""Choosing events for the audit trail."""

from datetime import UTC, datetime
from typing import Annotated

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Meta, Struct

from eventlog.facts import EVENT_TYPES, stamp
from eventlog.models import StoredEvent
from eventlog.refusals import Malformed
from games.models import GameRow, SeatRow
from games.rules.events import GameEvent

Id = Annotated[str, Meta(max_length=40)]

_OUTSIDE_GAMES = [name for name, kind in EVENT_TYPES.items() if not issubclass(kind, GameEvent)]
KINDS = {
    "cases": (
        "Disputes and rulings",
        ["word_challenged", "tie_raised", "tie_joined", "bust_appealed", "referee_summoned", "case_settled"],
    ),
    "corrections": (
        "Corrections",
        [name for name in EVENT_TYPES if name.endswith(("_amended", "_adjusted", "_rewound", "_revised", "_voided"))]
        + ["lightning_moved"],
    ),
    "club": ("Club and tournaments", _OUTSIDE_GAMES),
}


class Filters(Struct):
    """`person` wrote the event. `since` and `until` are minutes in the reader's time zone, both included."""

    game: Id = ""
    tournament: Id = ""
    player: Id = ""
    person: Id = ""
    kind: Id = ""
    since: Id = ""
    until: Id = ""
    before: Annotated[int, Meta(ge=0, le=2**53)] = 2**53


def _minute(typed: str, **end: int) -> str:
    try:
        at = datetime.fromisoformat(typed).replace(**end)  # type: ignore[arg-type]
        return stamp((at if at.tzinfo else timezone.make_aware(at)).astimezone(UTC))
    except (ValueError, OverflowError):
        raise Malformed("malformed", f"“{typed}” is no time. Write it as 2027-01-09T19:30.") from None


def _about(club: int, player: str) -> Q:
    """Events that name the player: by seat in their own games, and by id elsewhere."""
    streams, about = set(), Q(data__contains=player)
    for seat in range(1, 5):
        games = set(SeatRow.objects.filter(player=player, seat=seat).values_list("game", flat=True))
        named = rf'"(seat|target|against)":{seat}|"(seats|order|refused_by)":\[[0-9,]*{seat}|"places":'
        about |= Q(stream__in=games, data__regex=named)
        streams |= games
    return (Q(stream__in=streams) | Q(club=club, type__in=_OUTSIDE_GAMES)) & about


def matching(club: int, filters: Filters) -> QuerySet[StoredEvent]:
    events = StoredEvent.objects.filter(club=club)
    if filters.game:
        events = events.filter(stream=filters.game)
    if filters.tournament:
        games = GameRow.objects.filter(tournament=filters.tournament).values_list("pk", flat=True)
        events = events.filter(stream__in=[filters.tournament, *games])
    if filters.player:
        events = events.filter(_about(club, filters.player))
    if filters.person:
        events = events.filter(actor_id=filters.person)
    if filters.kind:
        events = events.filter(type__in=KINDS[filters.kind][1] if filters.kind in KINDS else [filters.kind])
    if filters.since:
        events = events.filter(at__gte=_minute(filters.since))
    if filters.until:
        events = events.filter(at__lte=_minute(filters.until, second=59, microsecond=999_000))
    return events
