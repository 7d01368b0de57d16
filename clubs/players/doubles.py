"""Players who may be one person. They are offered, never assumed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import product

from clubs.audit import record
from clubs.events import PlayersToldApart
from clubs.models import Player, display_name
from clubs.players.identity import Named, identify
from clubs.players.selectors import Merges, find_player
from clubs.spelling import NearNames, sort_key
from eventlog import store
from eventlog.facts import Actor
from eventlog.models import StoredEvent
from eventlog.refusals import BadValue

MOST_OFFERED = 5


def _by_key(club: int) -> dict[str, list[str]]:
    """The ids of those who have each name, in the order of their names."""
    listed = Player.objects.filter(club=club, erased=False, merged_into=None).values_list("name", "tag", "pk", "key")
    by_key = defaultdict(list)
    for _, player, key in sorted((sort_key(display_name(name, tag)), pk, key) for name, tag, pk, key in listed):
        by_key[key].append(player)
    return by_key


def similar_players(club: int, names: Sequence[str]) -> list[list[Player]]:
    """For each name, the club's players whom it may mean, the likeliest first. Namesakes are among them."""
    if not names:
        return []
    by_key = _by_key(club)
    known = NearNames(by_key)
    similar = [[player for key in known.near(name) for player in by_key[key]][:MOST_OFFERED] for name in names]
    players = Player.objects.in_bulk({player for ids in similar for player in ids})
    return [[players[player] for player in ids] for ids in similar]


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
    players = Player.objects.in_bulk({player for pair in pairs for player in pair})
    numbered = {player.pk for player in players.values() if player.member_number}
    return [
        (players[one], players[other])
        for one, other in pairs
        if not {one, other} <= numbered and frozenset((one, other)) not in told_apart
    ]


def _neighbours(players: list[str]) -> Iterator[tuple[str, str]]:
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
