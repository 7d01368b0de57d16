"""Players who may be one person. They are offered, never assumed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import product

from clubs.audit import record
from clubs.events import PlayersToldApart
from clubs.models import Player
from clubs.players.identity import Named, identify
from clubs.players.selectors import Merges, find_player, list_players
from clubs.spelling import NearNames
from eventlog import store
from eventlog.facts import Actor
from eventlog.models import StoredEvent
from eventlog.refusals import BadValue

MOST_OFFERED = 5


def _by_key(club: int) -> dict[str, list[Player]]:
    by_key = defaultdict(list)
    for player in list_players(club):
        by_key[player.key].append(player)
    return by_key


def similar_players(club: int, names: Sequence[str]) -> list[list[Player]]:
    """For each name, the club's players whom it may mean, the likeliest first. Namesakes are among them."""
    if not names:
        return []
    by_key = _by_key(club)
    known = NearNames(by_key)
    return [[player for key in known.near(name) for player in by_key[key]][:MOST_OFFERED] for name in names]


def near_misses(club: int, rows: Sequence[Named], exclude: Collection[str] = ()) -> dict[str, list[Player]]:
    """By name, for each row that would add a player: those whom it may have meant, if there are any."""
    known = identify(club, rows, exclude=exclude)
    merges = Merges(club)
    taken = {merges.current_id(player) for player in exclude} | {player.pk for player in known if player}
    names = [row.name for row, player in zip(rows, known, strict=True) if player is None]
    misses = {}
    for name, similar in zip(names, similar_players(club, names), strict=True):
        if others := [player for player in similar if player.pk not in taken]:
            misses[name] = others
    return misses


def likely_doubles(club: int) -> list[tuple[Player, Player]]:
    """Those of one name first. Two with a member number each, or whom a director has told apart, are left out.

    Each player is paired with only a few others, so a thousand called Guest do not make half a million pairs.
    """
    by_key = _by_key(club)
    pairs = [pair for namesakes in by_key.values() for pair in _neighbours(namesakes)]
    for one, other in _near_pairs(tuple(by_key)):
        pairs += product(by_key[one][:MOST_OFFERED], by_key[other][:MOST_OFFERED])
    told_apart = _told_apart(club)
    return [
        (one, other)
        for one, other in pairs
        if not (one.member_number and other.member_number) and frozenset((one.pk, other.pk)) not in told_apart
    ]


def _neighbours(players: list[Player]) -> Iterator[tuple[Player, Player]]:
    for after, player in enumerate(players, 1):
        yield from product([player], players[after : after + MOST_OFFERED])


@lru_cache(4)
def _near_pairs(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """Remembered, since it compares every name with every other."""
    known = NearNames(keys)
    nearest = ((key, other) for key in keys for other in known.near(key)[: MOST_OFFERED + 1])
    pairs = ((min(key, other), max(key, other)) for key, other in nearest if other != key)
    return list(dict.fromkeys(pairs))


def _told_apart(club: int) -> set[frozenset[str]]:
    merges = Merges(club)
    stored = store.select(StoredEvent.objects.filter(club=club, type=PlayersToldApart.type))
    events = (each.entry().event for _, each in stored)
    return {
        frozenset((merges.current_id(event.player), merges.current_id(event.other)))
        for event in events
        if isinstance(event, PlayersToldApart)
    }


def tell_apart(club: int, actor: Actor, player: str, other: str) -> Player:
    """Record that these are two people, so that they are no longer listed as likely doubles."""
    with store.writing(club):
        first = find_player(club, player)
        second = find_player(club, other)
        if first.pk == second.pk:
            raise BadValue("same_player", "Those are one player. To part them, take back their merge.")
        if frozenset((first.pk, second.pk)) not in _told_apart(club):
            record(club, actor, PlayersToldApart(first.pk, second.pk))
        return first
