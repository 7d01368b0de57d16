"""A player's games, each with what it did to the ratings of all who played."""

from collections import defaultdict
from itertools import combinations

from django.db.models import QuerySet
from msgspec import Struct
from msgspec.structs import asdict

from clubs.players.selectors import Naming, namings
from eventlog.facts import stamp
from ratings.models import Placing


class Part(Struct):
    """One player's part in a game. The ratings are null if the game is not rated."""

    player: str
    name: str
    display_name: str
    place: int
    total: int
    rating_before: int | None
    rating_after: int | None


class PlayerGame(Part):
    """In a tournament, `game` is voided if the result is `on_paper`. `number` is the cursor."""

    game: str
    number: int
    played_at: str
    tournament: str | None
    round: int | None
    on_paper: bool
    rated: bool
    opponents: list[Part]


def _part(placing: Placing, naming: Naming) -> Part:
    return Part(
        player=placing.player,
        name=naming.name,
        display_name=naming.display_name,
        place=placing.place,
        total=placing.total,
        rating_before=None if placing.mean_before is None else round(placing.mean_before),
        rating_after=None if placing.mean is None else round(placing.mean),
    )


def placings_of(player: str) -> QuerySet[Placing]:
    return Placing.objects.filter(player=player)


def games_of(
    player: str, limit: int, before: int | None = None, among: QuerySet[Placing] | None = None
) -> list[PlayerGame]:
    """Newest first: all of them, or those `among` some of their placings."""
    placings = (placings_of(player) if among is None else among).select_related("result").order_by("-number")
    if before is not None:
        placings = placings.filter(number__lt=before)
    own = list(placings[:limit])
    others = Placing.objects.filter(result__in=[each.result_id for each in own]).exclude(player=player)
    names = namings([player, *(each.player for each in others)])
    opponents = defaultdict(list)
    for other in sorted(others, key=lambda each: (each.place, each.pk)):
        opponents[other.result_id].append(_part(other, names[other.player]))
    return [
        PlayerGame(
            **asdict(_part(placing, names[player])),
            game=placing.result_id,
            number=placing.number,
            played_at=stamp(placing.result.played_at),
            tournament=placing.result.tournament or None,
            round=placing.result.round,
            on_paper=placing.result.on_paper,
            rated=placing.result.rated,
            opponents=opponents[placing.result_id],
        )
        for placing in own
    ]


def ratings_over_time(placings: QuerySet[Placing]) -> list[Placing]:
    """Those that are rated, oldest first."""
    return list(placings.filter(mean__isnull=False).select_related("result").order_by("number"))


def have_played_each_other(players: set[str]) -> set[frozenset[str]]:
    tables = defaultdict(set)
    for number, player in Placing.objects.filter(player__in=players).values_list("number", "player"):
        tables[number].add(player)
    return {frozenset(pair) for table in tables.values() for pair in combinations(table, 2)}
