"""Giving out the prizes. No tie is broken here: those who are level share the best prize whose place they cover."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from results.prizes.rules.events import Kind, Prize
from results.prizes.rules.merits import Merit

Level = list[Merit]


class Contender(NamedTuple):
    division: str | None = None
    categories: Collection[str] = ()


class Award(NamedTuple):
    """Several `winners` are a tie. Those `passed_over` did as well or better, and hold another prize.

    Nobody wins a prize whose place is `covered_by` the tie for a better one.
    """

    prize: Prize
    winners: list[Merit]
    passed_over: list[str]
    covered_by: "Award | None" = None


def in_each_division(prize: Prize, divisions: Sequence[str]) -> list[Prize]:
    if prize.kind == "place" and prize.division is None and divisions:
        return [replace(prize, division=division) for division in divisions]
    return [prize]


def give_out(
    prizes: Sequence[Prize], several: bool, contenders: Mapping[str, Contender], merits: Mapping[Kind, Sequence[Merit]]
) -> list[Award]:
    """In the order of the list. Only `contenders` can win, and those who are level stay in their order."""
    order = {entrant: position for position, entrant in enumerate(contenders)}
    awards: dict[int, Award] = {}
    for position in _order_of_giving(prizes):
        prize = prizes[position]
        field = [merit for merit in merits[prize.kind] if _may_win(contenders.get(merit.entrant), prize)]
        field.sort(key=lambda merit: (-merit.value, order[merit.entrant]))
        awards[position] = _award(prize, field, list(awards.values()), several)
    return [awards[position] for position in range(len(prizes))]


def _order_of_giving(prizes: Sequence[Prize]) -> list[int]:
    """That of the list, except that each contest's places are given from the best down."""
    contests = defaultdict(list)
    for position in sorted(range(len(prizes)), key=lambda position: prizes[position].place):
        contests[_contest(prizes[position])].append(position)
    return [contests[_contest(prize)].pop(0) for prize in prizes]


def _may_win(contender: Contender | None, prize: Prize) -> bool:
    if contender is None or prize.division not in (None, contender.division):
        return False
    return prize.category is None or prize.category in contender.categories


def _contest(prize: Prize) -> tuple[Kind, str | None, str | None]:
    """The prizes of one contest differ only in their place."""
    return prize.kind, prize.division, prize.category


def _award(prize: Prize, field: Sequence[Merit], earlier: Sequence[Award], several: bool) -> Award:
    """With one prize each, whoever has won in another contest takes up no place in this one."""
    same_contest = [award for award in earlier if _contest(award.prize) == _contest(prize)]
    others = [] if several else [award for award in earlier if _contest(award.prize) != _contest(prize)]
    out = {winner.entrant for award in others for winner in award.winners}
    for places, level in _levels([merit for merit in field if merit.entrant not in out]):
        if places[-1] < prize.place:
            continue
        held = next((award for award in same_contest if award.winners == level), None)
        if held and places[0] <= held.prize.place < prize.place:
            return Award(prize, [], [], covered_by=held)
        if several or not held:
            as_good = [merit.entrant for merit in field if merit.value >= level[0].value]
            return Award(prize, level, [entrant for entrant in as_good if entrant in out])
    return Award(prize, [], [merit.entrant for merit in field if merit.entrant in out])


def _levels(best_first: Sequence[Merit]) -> Iterator[tuple[range, Level]]:
    """Each with the places that it covers."""
    first = 1
    for _, merits in groupby(best_first, key=lambda merit: merit.value):
        level = list(merits)
        yield range(first, first + len(level)), level
        first += len(level)
