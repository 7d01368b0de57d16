"""Entrants, rounds, and who meets whom in them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from msgspec import Struct

Meetings = Mapping[tuple[str, str], int]  # how often each pair has met, the smaller id first


class Entrant(Struct, frozen=True):
    """An active entrant. `apart` are the ids of those whom they should not meet."""

    id: str
    group: str | None = None
    points: Fraction | int = 0
    apart: frozenset[str] = frozenset()

    @property
    def group_key(self) -> str:
        """The group without regard to case or spacing; empty for an entrant who has none."""
        return " ".join((self.group or "").casefold().split())


class Round(Struct, frozen=True):
    """Entrant ids by table, each table in seat order."""

    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...] = ()


class Meeting(Struct, frozen=True):
    """Two entrants at one table of a draft, and the earlier rounds in which they met. Numbers start at 1."""

    table: int
    entrants: tuple[str, str]
    earlier_rounds: tuple[int, ...] = ()


class Clashes(Struct, frozen=True):
    repeats: tuple[Meeting, ...]
    same_group: tuple[Meeting, ...]
    kept_apart: tuple[Meeting, ...] = ()


def clashes(draft: Round, entrants: Iterable[Entrant], earlier: Sequence[Round]) -> Clashes:
    """List a draft's unwanted meetings, in table order. A pair can be in several lists."""
    known = {entrant.id: entrant for entrant in entrants}
    met = [set(_pairs(played)) for played in earlier]
    repeats, same_group, kept_apart = [], [], []
    for number, table in enumerate(draft.tables, 1):
        for a, b in combinations(table, 2):
            first = known.get(a, Entrant(a))
            second = known.get(b, Entrant(b))
            rounds = tuple(n for n, pairs in enumerate(met, 1) if (min(a, b), max(a, b)) in pairs)
            meeting = Meeting(number, (a, b), rounds)
            if rounds:
                repeats.append(meeting)
            if first.group_key and first.group_key == second.group_key:
                same_group.append(meeting)
            if b in first.apart or a in second.apart:
                kept_apart.append(meeting)
    return Clashes(tuple(repeats), tuple(same_group), tuple(kept_apart))


def meetings(rounds: Iterable[Round]) -> Counter[tuple[str, str]]:
    """Count how often each pair has shared a table. The smaller id comes first."""
    return Counter(pair for played in rounds for pair in _pairs(played))


def _pairs(played: Round) -> Iterator[tuple[str, str]]:
    for table in played.tables:
        yield from combinations(sorted(table), 2)
