"""Telling from a game's log alone who judged an appeal or a protest against their own decision."""

from collections.abc import Collection
from functools import lru_cache

from clubs.remarks import Place
from eventlog.models import StoredEvent
from games.models import GameRow
from games.rules.dockets import Docket, dockets_of
from games.rules.events import BustAppealed, CaseSettled
from games.rules.protests import ProtestLodged
from games.selectors.loading import folds

recent_dockets = lru_cache(maxsize=32)(dockets_of)  # the desk draws the same games again and again


def authors_of_contested(dockets: dict[int, Docket], number: int) -> set[str]:
    """The people whose decisions that case is against. A protest against an appeal reaches the ruling behind it.

    Whoever heard an earlier protest against the same decision has made it their own.
    """
    authors = {hearing.entry.actor.id for each in _earlier_protests(dockets, number) for hearing in each.hearings}
    docket: Docket | None = dockets[number]
    while docket and (decision := docket.contested):
        if not isinstance(decision.event, CaseSettled) or decision.event.by == "referee":
            authors.add(decision.actor.id)
        docket = dockets[docket.contests] if docket.contests else None
    return authors


def _earlier_protests(dockets: dict[int, Docket], number: int) -> list[Docket]:
    contested = dockets[number].contested
    protests = (each for each in dockets.values() if each.case.kind == "protest" and each.case.id < number)
    return [each for each in protests if contested and each.contested == contested]


def own_rulings(dockets: dict[int, Docket]) -> set[int]:
    """By `seq`. An appeal that succeeds decides its challenge again, in the same command, so both count."""
    rulings = [(number, hearing.entry) for number, docket in dockets.items() for hearing in docket.hearings]
    commands = {entry.command for number, entry in rulings if entry.actor.id in authors_of_contested(dockets, number)}
    return {entry.seq for _, entry in rulings if entry.command in commands}


def own_rulings_in(streams: Collection[str]) -> set[Place]:
    """It folds only the games that have had an appeal or a protest."""
    contests = StoredEvent.objects.filter(stream__in=streams, type__in=(BustAppealed.type, ProtestLodged.type))
    heads = dict(GameRow.objects.filter(pk__in=contests.values("stream")).values_list("pk", "head"))
    games = folds.fold_many(heads) if heads else {}
    return {(stream, seq) for stream, game in games.items() for seq in own_rulings(recent_dockets(game))}
