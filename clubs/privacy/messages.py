"""A message to the room, as the public reads it. The pads show it as it was typed."""

import re
from collections.abc import Collection

from clubs.models import Player
from clubs.privacy.names import entrants_of, names_in_tournament
from clubs.privacy.rules.names import ANONYMOUS, shorten
from clubs.privacy.selectors import display_of
from clubs.spelling import is_unspaced, name_key

_WORD = r"[^\W\d_]{2,}"


def public_message(club: int, tournament: str, text: str, staff_only: bool = False) -> str:
    if not text:
        return ""
    entrants = entrants_of(tournament)
    shown = names_in_tournament(club, entrants, tournament, display_of(club, tournament, staff_only))
    names = Player.objects.filter(pk__in=entrants).values_list("pk", "name")
    return with_names_as_shown(text, [(name, shown[player].name) for player, name in names])


def _words(name: str) -> set[str]:
    return set(re.findall(_WORD, name_key(name)))


def with_names_as_shown(text: str, names: Collection[tuple[str, str]]) -> str:
    """`names` pairs each name with how it shows. A hidden word alone counts only with a capital, as Will does."""
    anonymous_last = sorted(names, key=lambda pair: pair[1] == ANONYMOUS)
    open_words = {word for _, shown in names for word in _words(shown)}
    by_word = {word: shown for name, shown in anonymous_last for word in _words(name) - open_words}
    by_name = {name.lower(): shown for name, shown in anonymous_last if name != shown}
    whole = [name for name in by_name if " " in name and name in text.lower()]
    patterns = [f"(?<![a-z]){re.escape(name)}(?![a-z])" for name in sorted(whole, key=len, reverse=True)]

    def as_shown(found: re.Match[str]) -> str:
        said = found[0]
        if said.lower() in whole:
            return by_name[said.lower()]
        bearer = by_word.get(name_key(said))
        if bearer is None or said.islower():
            return said
        return ANONYMOUS if bearer == ANONYMOUS else shorten(said, "initials")

    for name, shown in by_name.items():
        if is_unspaced(name):
            text = text.replace(name, shown)
    return re.sub("|".join([*patterns, _WORD]), as_shown, text, flags=re.IGNORECASE)
