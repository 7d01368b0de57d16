"""Find my table. It looks only at what shows, so no answer depends on a name that is hidden."""

from collections.abc import Collection

from clubs.privacy.rules.names import STYLES, shorten
from clubs.spelling import NearNames, matches, name_key, same_name, search_text
from tournaments.selectors.naming import Names, ShownEntrant


def search(names: Names, typed: str) -> list[ShownEntrant]:
    """The matches of the first of these ways that has any."""
    entrants = [entrant for entrant in names.entrants.values() if entrant.id not in names.doubles]
    found = (
        _shown_as_typed(entrants, typed)
        or _shortened_from(entrants, typed)
        or [entrant for entrant in entrants if matches(typed, entrant.display_name)]
        or _shortened_from(entrants, " ".join(reversed(typed.split())))
        or _with_its_initial(entrants, typed)
        or _a_slip_away(entrants, typed)
    )
    return names.alphabetical(entrant.id for entrant in found)


def is_whole_name(typed: str, entrant: ShownEntrant) -> bool:
    """Never for a hidden name, which part of somebody else's may match."""
    return not entrant.is_hidden and (_words(typed) == _words(entrant.name) or same_name(typed, entrant.name))


def _words(text: str) -> list[str]:
    return sorted(search_text(text).split())


def _shown_as_typed(entrants: Collection[ShownEntrant], typed: str) -> list[ShownEntrant]:
    """For "Anonymous #2", as the desk gave it."""
    if "#" not in typed:
        return []
    return [entrant for entrant in entrants if search_text(entrant.display_name) == search_text(typed)]


def _shortened_from(entrants: Collection[ShownEntrant], typed: str) -> list[ShownEntrant]:
    """Ann Lee finds all who show as "Ann L." or as "A. L."."""
    forms = {name_key(short) for style in STYLES[1:] if " " in (short := shorten(typed, style))}
    return [entrant for entrant in entrants if entrant.is_hidden and name_key(entrant.name) in forms]


def _with_its_initial(entrants: Collection[ShownEntrant], typed: str) -> list[ShownEntrant]:
    """For one word, which may be either name."""
    initial = name_key(shorten(typed, "initials"))
    with_initials = [entrant for entrant in entrants if entrant.is_hidden and entrant.name.endswith(".")]
    return [entrant for entrant in with_initials if initial in name_key(entrant.name).split()]


def _a_slip_away(entrants: Collection[ShownEntrant], typed: str) -> list[ShownEntrant]:
    near = NearNames({entrant.name for entrant in entrants})
    to_whole = set(near.near(typed))
    to_shortened = set(near.near(shorten(typed, "first_name")))
    return [entrant for entrant in entrants if entrant.name in (to_shortened if entrant.is_hidden else to_whole)]
