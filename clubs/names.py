"""The names of people, players and things."""

import unicodedata
from collections.abc import Collection, Iterable

from django.utils.text import slugify

from clubs.models import LONGEST_NAME, Person
from clubs.players.selectors import namings
from clubs.spelling import name_key, visible
from eventlog.refusals import BadValue


def clean_name(typed: str, what: str = "A name") -> str:
    name = visible(typed)
    if len(name) > LONGEST_NAME or not name_key(name):
        raise BadValue("bad_name", f"{what} has 1 to {LONGEST_NAME} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise BadValue("bad_name", f"{what} cannot hold control characters.")
    return name


def free_slug(name: str, taken: Collection[str], fallback: str) -> str:
    base = slugify(name)[:40].strip("-_") or fallback
    candidates = (base if number == 1 else f"{base}-{number}" for number in range(1, len(taken) + 2))
    return next(slug for slug in candidates if slug not in taken)


def player_names(ids: Iterable[str]) -> dict[str, str]:
    """As screens show them, with namesakes told apart."""
    return {player: naming.display_name for player, naming in namings(ids).items()}


def all_names(ids: Iterable[str]) -> dict[str, str]:
    """The names of players and of people who sign in."""
    wanted = set(ids)
    return player_names(wanted) | dict(Person.objects.filter(pk__in=wanted).values_list("pk", "name"))
