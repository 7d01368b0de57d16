"""Divisions: parts of one event that are paired and ranked apart."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventlog.refusals import BadValue, NotNow
from tournaments.rules.state import Division, Tournament

MOST_DIVISIONS = 20
LONGEST_DIVISION = 40


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def check_division_names(names: Sequence[str]) -> None:
    if len(names) > MOST_DIVISIONS:
        raise BadValue("bad_divisions", f"A tournament has at most {MOST_DIVISIONS} divisions.")
    if not all(0 < len(name) <= LONGEST_DIVISION for name in names):
        raise BadValue("bad_divisions", f"A division's name has 1 to {LONGEST_DIVISION} characters.")
    if len({_key(name) for name in names}) < len(names):
        raise BadValue("bad_divisions", "Each division needs a name of its own.")


def division_named(state: Tournament, typed: str | None) -> Division:
    """The division of that name, whatever its case and spacing. With no name, the first."""
    if not typed or not typed.strip():
        return state.divisions[0]
    for name in state.settings.divisions:
        if _key(name) == _key(typed):
            return name
    known = ", ".join(state.settings.divisions) or "none"
    raise BadValue("unknown_division", f"There is no division “{typed}”. The tournament has {known}.")


def successors(state: Tournament, names: Sequence[str]) -> dict[Division, Division]:
    """What each division becomes. A new name in the place of a dropped one renames it."""
    if not names:
        return dict.fromkeys(state.divisions)
    becomes: dict[Division, Division] = {}
    for at, old in enumerate(state.divisions):
        if old in names:
            becomes[old] = old
        elif at < len(names) and names[at] not in state.divisions:
            becomes[old] = names[at]
    return becomes


def check_division_change(state: Tournament, names: Sequence[str]) -> None:
    in_use = {entrance.division for entrance in state.entrants.values()}
    if not names and len(in_use) > 1 and state.released:
        raise NotNow("division_in_use", "The divisions have played apart, so they cannot be joined.")
    kept = successors(state, names)
    for division in state.divisions:
        if division in in_use and division not in kept:
            raise NotNow("division_in_use", f"Division {division} has entrants, so it cannot be dropped.")


def rename_divisions(state: Tournament, names: tuple[str, ...]) -> Tournament:
    """When a tournament first gets divisions, its entrants are in the first."""
    if names == state.settings.divisions:
        return state
    renamed = successors(state, names)
    entrants = {
        entrant: replace(entrance, division=renamed[entrance.division]) for entrant, entrance in state.entrants.items()
    }
    return replace(state, entrants=entrants)
