"""Choosing events for the audit trail."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Annotated

import msgspec
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import Meta, Struct

from clubs.models import Remark
from clubs.players.selectors import Merges
from eventlog.facts import EVENT_TYPES, stamp
from eventlog.models import KeptText, StoredEvent
from eventlog.refusals import Malformed
from eventlog.texts import standard_texts
from games.models import GameRow, SeatRow
from games.rules.dockets import OPENING_EVENTS
from games.rules.events import GameEvent

Id = Annotated[str, Meta(max_length=40)]
Minute = Annotated[str, Meta(max_length=40, description="Such as 2027-01-09T19:30Z. That minute is included.")]
LAST_POSITION = 2**53

KINDS = {
    "decisions": "Decisions",
    "all": "All of play",
    "cases": "Disputes and rulings",
    "corrections": "Corrections",
    "club": "Club and tournaments",
}
CORRECTIONS = [
    "word_amended",
    "tiles_amended",
    "order_amended",
    "round_corrected",
    "ruling_reversed",
    "cards_counted",
    "game_rewound",
    "score_adjusted",
    "cards_adjusted",
    "lightning_moved",
    "pouch_adjusted",
    "result_revised",
    "game_voided",
]
_ORDERS = [
    "player_warned",
    "penalty_given",
    "player_forfeited",
    "time_called",
    "game_paused",
    "game_resumed",
    "protest_lodged",
]
_FIXES = ["correction_requested", "round_corrected"]
_ROUTINE = [
    "entrant_added",
    "entrant_checked_in",
    "password_set",
    "player_added",
    "remark_made",
    "result_recorded",
    "table_opened",
    "word_looked_up",
]


class Filters(Struct):
    """`person` wrote the event. `reason` is searched for in reasons, notes and remarks."""

    game: Id = ""
    tournament: Id = ""
    player: Id = ""
    person: Id = ""
    kind: Annotated[str, Meta(max_length=40, description=f"{', '.join(KINDS)}, or a type of event.")] = ""
    word: Id = ""
    reason: Annotated[str, Meta(max_length=100)] = ""
    since: Minute = ""
    until: Minute = ""
    before: Annotated[int, Meta(ge=0, le=LAST_POSITION, description="The cursor, as `next` gives it.")] = LAST_POSITION


def _outside_games() -> list[str]:
    return [name for name, kind in EVENT_TYPES.items() if not issubclass(kind, GameEvent)]


def _types_with(*fields: str) -> list[str]:
    return [name for name, kind in EVENT_TYPES.items() if set(fields) & set(kind.__struct_fields__)]


def _decisions() -> Q:
    staff_changes = [name for name in _outside_games() if name not in _ROUTINE]
    return (
        Q(type="case_settled")
        | (Q(type__in=CORRECTIONS + _ORDERS + staff_changes) & ~Q(actor_kind="server"))
        | Q(type="player_busted", data__contains='"cause":"penalty"', seq=F("command"))
        | Q(type="game_ended", data__contains='"cause":"decision"')
    )


def _of_kind(kind: str) -> Q:
    match kind:
        case "" | "all":
            return Q()
        case "decisions":
            return _decisions()
        case "cases":
            return Q(type__in=[event.type for event in OPENING_EVENTS] + ["tie_joined", "case_settled"])
        case "corrections":
            return Q(type__in=CORRECTIONS)
        case "club":
            return Q(type__in=_outside_games())
    if kind not in EVENT_TYPES:
        raise Malformed("malformed", f"“{kind}” is no kind. Give a type of event, or one of: {', '.join(KINDS)}.")
    return Q(type=kind)


def _minute(typed: str, later_by: timedelta = timedelta()) -> str:
    try:
        at = datetime.fromisoformat(typed)
        if later_by:
            at = at.replace(second=0, microsecond=0) + later_by
        return stamp((at if at.tzinfo else timezone.make_aware(at)).astimezone(UTC))
    except (ValueError, OverflowError):
        raise Malformed("malformed", f"“{typed}” is no time. Write it as 2027-01-09T19:30.") from None


def _about(club: int, player: str) -> Q:
    """Events that name the player: by seat in their own games, and by id elsewhere."""
    ids = Merges(club).ids_of(player)
    games_by_seat = defaultdict(list)
    for game, seat in SeatRow.objects.filter(player__in=ids).values_list("game", "seat"):
        games_by_seat[seat].append(game)
    by_id = Q(data__regex="|".join(map(re.escape, ids)))
    about = by_id & Q(type__in=_outside_games())
    for seat, games in games_by_seat.items():
        named = rf'"(seat|target|against)":{seat}[,}}]|"(seats|order|refused_by)":\[[0-9,]*{seat}|"places":'
        about |= Q(stream__in=games) & (by_id | Q(data__regex=named))
    return about


def naming_word(typed: str) -> Q:
    word = msgspec.json.encode(typed.strip().upper()).decode()
    return Q(data__contains=f'"word":{word}') | Q(type__in=["word_amended", *_FIXES], data__contains=f'"was":{word}')


def _beside(rows: QuerySet[Remark] | QuerySet[KeptText]) -> Q:
    """The events that these rows go with."""
    return Q(stream__in=rows.values("stream")) & Q(Exists(rows.filter(stream=OuterRef("stream"), seq=OuterRef("seq"))))


def _giving_reason(club: int, typed: str) -> Q:
    kept = KeptText.objects.filter(club=club, field__in=("reason", "note"))
    as_stored = msgspec.json.encode(typed).decode()[1:-1]
    in_a_field = Q(data__iregex=rf'"(reason|note)":"([^"\\]|\\.)*{re.escape(as_stored)}')
    given = in_a_field & ~_beside(kept.filter(text=""))
    for code, text in standard_texts().items():
        if typed.casefold() in text.casefold():
            given |= Q(data__contains=f'{{"code":"{code}"}}')
    return (
        (Q(type__in=_types_with("reason", "note")) & given)
        | _beside(kept.filter(text__iregex=re.escape(typed)))
        | _beside(Remark.objects.filter(club=club, text__iregex=re.escape(typed)))
    )


def matching(club: int, filters: Filters) -> QuerySet[StoredEvent]:
    """Every page of them: `before` is left to the caller."""
    events = StoredEvent.objects.filter(_of_kind(filters.kind), club=club)
    if filters.game:
        events = events.filter(stream=filters.game)
    if filters.tournament:
        games = GameRow.objects.filter(tournament=filters.tournament).values_list("pk", flat=True)
        events = events.filter(stream__in=[filters.tournament, *games])
    if filters.player:
        events = events.filter(_about(club, filters.player))
    if filters.person:
        events = events.filter(actor_id=filters.person)
    if filters.word.strip():
        events = events.filter(naming_word(filters.word), type__in=[*_types_with("word"), *_FIXES])
    if filters.reason.strip():
        events = events.filter(_giving_reason(club, filters.reason.strip()))
    if filters.since:
        events = events.filter(at__gte=_minute(filters.since))
    if filters.until:
        events = events.filter(at__lt=_minute(filters.until, later_by=timedelta(minutes=1)))
    return events
