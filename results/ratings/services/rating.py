"""Rating results in their turns. After a change to an old one, the rest are rated again a few at a time.

Call all of it inside `writing`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from eventlog import store
from results.ratings.models import Backlog, Placing, Result
from results.ratings.rules import NEWCOMER, Skill
from results.ratings.rules.periods import rate_period
from results.ratings.rules.turns import is_shared
from results.ratings.selectors.skills import skills_of

GAMES_AT_ONCE = 100  # rated again by the command that made the change

_SKILL_FIELDS = ["mean_before", "mean", "uncertainty", "rated_games"]


def after_result_changed(club: int, turn: int, players: Collection[str]) -> None:
    """A result was added, changed or removed. Usually its players have not played since, and it is rated alone."""
    if Backlog.objects.filter(club=club, start__lte=turn).exists():
        return
    if is_shared(turn):
        sharing = Placing.objects.filter(result__club=club, result__turn=turn)
        players = {*players, *sharing.values_list("player", flat=True)}
    if Placing.objects.rated().filter(player__in=players, turn__gt=turn).exists():
        rate_again_from(club, turn)
    else:
        _rate(club, turn, turn)


def rate_again_from(club: int, turn: int) -> None:
    """It takes the first step at once, which in a small club is the only one."""
    backlog, _ = Backlog.objects.get_or_create(club_id=club, defaults={"start": turn})
    if turn < backlog.start:
        Backlog.objects.filter(club=club).update(start=turn)
    take_step(club, GAMES_AT_ONCE)


def take_step(club: int, games: int) -> bool:
    """Rate the backlog's next results, and any that share a turn with them. Returns whether more are waiting."""
    backlog = Backlog.objects.filter(club=club, unread=False).first()
    if backlog is None:
        return False
    waiting = Result.objects.filter(club=club, turn__gte=backlog.start).order_by("turn")
    if turns := list(waiting.values_list("turn", flat=True)[:games]):
        _rate(club, turns[0], turns[-1])
        if waiting.filter(turn__gt=turns[-1]).exists():
            Backlog.objects.filter(club=club).update(start=turns[-1] + 1)
            return True
    backlog.delete()
    store.publish(club)
    return False


def _rate(club: int, first: int, last: int) -> None:
    placings = Placing.objects.filter(result__club=club, result__turn__range=(first, last)).order_by("turn")
    seats = list(placings.select_related("result"))
    players = {seat.player for seat in seats}
    skills = dict.fromkeys(players, NEWCOMER) | skills_of(players, before=first)
    for _, sharing in groupby(seats, key=lambda seat: seat.turn):
        _rate_turn(list(sharing), skills)
    # An upsert, since `bulk_update` builds a CASE for each value and is many times slower.
    Placing.objects.bulk_create(seats, update_conflicts=True, update_fields=_SKILL_FIELDS, unique_fields=["id"])


def _rate_turn(seats: list[Placing], skills: dict[str, Skill]) -> None:
    """Gives each seat its skill before and after, and moves `skills` on."""
    tables = _rated_tables(seats)
    after = rate_period(skills, ({seat.player: seat.place for seat in table} for table in tables))
    rated = {seat for table in tables for seat in table}
    for seat in seats:
        if seat in rated:
            seat.mean_before = skills[seat.player].mean
            seat.mean, seat.uncertainty, seat.rated_games = after[seat.player]
        else:
            seat.mean_before = seat.mean = seat.uncertainty = seat.rated_games = None
    skills.update(after)


def _rated_tables(seats: Iterable[Placing]) -> list[list[Placing]]:
    """A game in which someone met their own double is not rated."""
    tables = defaultdict(list)
    for seat in seats:
        if seat.is_rated:
            tables[seat.number].append(seat)
    return [table for table in tables.values() if len({seat.player for seat in table}) == len(table)]
