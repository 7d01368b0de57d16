"""The order in which games are rated, as one number for each: its turn.

A day's games take their turns in the order that they were started. Paper games have only a date, so all those of one
date share a turn, at its midday. Days are counted from one midday to the next.
"""

from datetime import UTC, date, datetime, time, timedelta

_MIDDAY = timedelta(hours=11)  # in UTC, when it is the same date in nearly every time zone
_TURNS_IN_A_DAY = 2**40

AFTER_EVERY_TURN = 2**62


def midday_of(day: date) -> datetime:
    return datetime.combine(day, time(tzinfo=UTC)) + _MIDDAY


def turn_of(number: int, started_at: datetime, typed_date: date | None) -> int:
    """Within a day it goes by the game's `number`, which a clock that is put back cannot disturb."""
    if typed_date:
        return typed_date.toordinal() * _TURNS_IN_A_DAY
    return (started_at.astimezone(UTC) - _MIDDAY).toordinal() * _TURNS_IN_A_DAY + number


def is_shared(turn: int) -> bool:
    return turn % _TURNS_IN_A_DAY == 0
