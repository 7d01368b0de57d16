"""Which divisions of a season's tournaments are one division of the season.

A division joins the one that has its name in another tournament. A new name that no other has changes nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from msgspec import Struct

Members = list[tuple[str, str]]  # each a tournament, and the name of a division in it


class Naming(Struct, frozen=True):
    """A tournament's divisions were set. `names` gives what each was called before, or None if it is new."""

    position: int
    tournament: str
    names: dict[str, str | None]


def season_divisions(tournaments: Sequence[str], namings: Iterable[Naming]) -> list[Members]:
    """`tournaments` are oldest first. Each division's members are newest first, and the first gives it its name."""
    numbers = _numbered(tournaments, namings)
    titles: dict[int, str] = {}
    divisions: defaultdict[str, Members] = defaultdict(list)
    for tournament in reversed(tournaments):
        for name, number in numbers[tournament].items():
            title = titles.setdefault(number, name.casefold())
            divisions[title].append((tournament, name))
    return list(divisions.values())


def _numbered(tournaments: Sequence[str], namings: Iterable[Naming]) -> dict[str, dict[str, int]]:
    """By tournament and name. Those with one number are one division."""
    numbers: dict[str, dict[str, int]] = {tournament: {} for tournament in tournaments}
    unused = count()
    for naming in sorted(namings, key=lambda naming: naming.position):
        before = numbers[naming.tournament]
        now = {name: before[was] if was else next(unused) for name, was in naming.names.items()}
        elsewhere = _by_name(own for tournament, own in numbers.items() if tournament != naming.tournament)
        for name, was in naming.names.items():
            namesake = elsewhere.get(name.casefold())
            if name != was and namesake is not None and namesake not in now.values():
                now[name] = namesake
        numbers[naming.tournament] = now
    return numbers


def _by_name(oldest_first: Iterable[Mapping[str, int]]) -> dict[str, int]:
    return {name.casefold(): number for own in oldest_first for name, number in own.items()}
