"""Rating results in order. After a change to an old one, the rest are rated again a few at a time.

Call all of it inside `writing`.
"""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db import connection

from eventlog import store
from ratings.models import Backlog, Placing, Result
from ratings.rules import NEWCOMER, Skill, rate
from ratings.selectors.skills import skills_of

GAMES_AT_ONCE = 100  # rated again by the command that made the change

_STORE = "UPDATE ratings_placing SET mean_before = %s, mean = %s, uncertainty = %s, rated_games = %s WHERE id = %s"


class _Seat(NamedTuple):
    id: int
    number: int
    player: str
    place: int
    rated: bool


def after_result_changed(club: int, number: int, players: Collection[str]) -> None:
    """A result was added, changed or removed. Usually its players have not played since, and it is rated alone."""
    if Backlog.objects.filter(club=club, start__lte=number).exists():
        return
    if Placing.objects.filter(player__in=players, number__gt=number, result__rated=True).exists():
        rate_again_from(club, number)
    else:
        _rate(club, number, number)


def rate_again_from(club: int, number: int) -> None:
    """It takes the first step at once, which in a small club is the only one."""
    backlog, _ = Backlog.objects.get_or_create(club_id=club, defaults={"start": number})
    if number < backlog.start:
        Backlog.objects.filter(club=club).update(start=number)
    take_step(club, GAMES_AT_ONCE)


def take_step(club: int, games: int) -> bool:
    """Rate the backlog's next results. Returns whether more are waiting."""
    backlog = Backlog.objects.filter(club=club, unread=False).first()
    if backlog is None:
        return False
    waiting = Result.objects.filter(club=club, number__gte=backlog.start).order_by("number")
    numbers = list(waiting.values_list("number", flat=True)[: games + 1])
    if numbers:
        _rate(club, numbers[0], numbers[:games][-1])
    if len(numbers) > games:
        Backlog.objects.filter(club=club).update(start=numbers[-1])
        return True
    backlog.delete()
    store.tell(club)
    return False


def _rate(club: int, first: int, last: int) -> None:
    placings = Placing.objects.filter(result__club=club, result__number__range=(first, last)).order_by("number")
    seats = [_Seat(*row) for row in placings.values_list("pk", "number", "player", "place", "result__rated")]
    skills = skills_of({seat.player for seat in seats}, before=first)
    rows: list[Sequence[float | None]] = []
    for _, table in groupby(seats, key=lambda seat: seat.number):
        rows += _rate_table(list(table), skills)
    with connection.cursor() as cursor:
        cursor.executemany(_STORE, rows)


def _rate_table(table: list[_Seat], skills: dict[str, Skill]) -> list[Sequence[float | None]]:
    """Moves `skills` on, and returns the rows to store. A game in which someone met their own double is not rated."""
    players = [seat.player for seat in table]
    if not table[0].rated or len(set(players)) < len(players):
        return [(None, None, None, None, seat.id) for seat in table]
    before = [skills.get(player, NEWCOMER) for player in players]
    after = rate(before, [seat.place for seat in table])
    skills.update(zip(players, after, strict=True))
    return [
        (old.mean, new.mean, new.uncertainty, new.games, seat.id)
        for seat, old, new in zip(table, before, after, strict=True)
    ]
