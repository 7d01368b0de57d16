"""The names of people, players and things, and the players behind them."""

import unicodedata
from collections.abc import Collection, Iterable

from django.db import connection
from django.utils.text import slugify

from clubs.audit import record
from clubs.events import PlayerRenamed
from clubs.models import LONGEST_NAME, Person, Player
from eventlog.facts import Actor
from eventlog.refusals import BadValue
from eventlog.store import writing


def clean_name(typed: str, what: str = "A name") -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadValue("bad_name", f"{what} has 1 to {LONGEST_NAME} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise BadValue("bad_name", f"{what} cannot hold control characters.")
    return name


def free_slug(name: str, taken: Collection[str], fallback: str) -> str:
    base = slugify(name)[:40].strip("-_") or fallback
    candidates = (base if number == 1 else f"{base}-{number}" for number in range(1, len(taken) + 2))
    return next(slug for slug in candidates if slug not in taken)


def players_named(club: int, typed: Iterable[str]) -> list[Player]:
    """The club's player of each name, made if new. A name given twice is two people. Call it inside `writing`."""
    players: list[Player] = []
    for name in (clean_name(each, "A player's name") for each in typed):
        known = Player.objects.filter(club=club, name=name, group="").exclude(pk__in=[each.pk for each in players])
        players.append(known.order_by("pk").first() or Player.objects.create(club_id=club, name=name))
    return players


def player_names(ids: Iterable[str]) -> dict[str, str]:
    """By hand, because every command runs it."""
    if not (wanted := list(set(ids))):
        return {}
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, name FROM clubs_player WHERE id IN ({', '.join(['%s'] * len(wanted))})", wanted)
        return dict(cursor.fetchall())


def all_names(ids: Iterable[str]) -> dict[str, str]:
    """The names of players and of people who sign in."""
    wanted = set(ids)
    return player_names(wanted) | dict(Person.objects.filter(pk__in=wanted).values_list("pk", "name"))


def rename_player(player: Player, actor: Actor, name: str) -> None:
    with writing(player.club_id):
        player.name = clean_name(name)
        player.save(update_fields=["name"])
        record(player.club_id, actor, PlayerRenamed(player.pk))
