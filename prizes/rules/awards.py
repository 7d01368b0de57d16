"""Giving out the prizes. No tie is broken here: those who are level share each prize whose place they cover."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from prizes.rules.events import Kind, Prize
from prizes.rules.merits import Merit

Level = list[Merit]


class Contender(NamedTuple):
    division: str | None = None
    categories: Collection[str] = ()


class Award(NamedTuple):
    """Several `winners` are a tie. Those `passed_over` did as well or better, and hold another kind of prize."""

    prize: Prize
    winners: list[Merit]
    passed_over: list[str]


def in_each_division(prize: Prize, divisions: Sequence[str]) -> list[Prize]:
    if prize.kind == "place" and prize.division is None and divisions:
        return [replace(prize, division=division) for division in divisions]
    return [prize]


def give_out(
    prizes: Sequence[Prize], several: bool, contenders: Mapping[str, Contender], merits: Mapping[Kind, Sequence[Merit]]
) -> list[Award]:
    """In the order of the list. Only `contenders` can win, and those who are level stay in their order."""
    order = {entrant: position for position, entrant in enumerate(contenders)}
    awards: list[Award] = []
    for prize in prizes:
        field = [merit for merit in merits[prize.kind] if _may_win(contenders.get(merit.entrant), prize)]
        field.sort(key=lambda merit: (-merit.value, order[merit.entrant]))
        awards.append(_award(prize, field, earlier=[] if several else awards))
    return awards


def _may_win(contender: Contender | None, prize: Prize) -> bool:
    if contender is None or prize.division not in (None, contender.division):
        return False
    return prize.category is None or prize.category in contender.categories


def _contest(prize: Prize) -> tuple[Kind, str | None, str | None]:
    """The prizes of one contest differ only in their place."""
    return prize.kind, prize.division, prize.category


def _award(prize: Prize, field: Sequence[Merit], earlier: Sequence[Award]) -> Award:
    """Whoever has won an `earlier` award is out of the running."""
    same_contest = [award for award in earlier if _contest(award.prize) == _contest(prize)]
    others = [award for award in earlier if _contest(award.prize) != _contest(prize)]
    out = {winner.entrant for award in others for winner in award.winners}
    running = [merit for merit in field if merit.entrant not in out]
    places_given = {award.prize.place for award in same_contest if award.prize.place < prize.place}
    places_to_go = prize.place - len(places_given)
    for level in _levels(running):
        places_to_go -= len(level) - sum(award.winners == level for award in same_contest)
        if places_to_go <= 0:
            as_good = [merit.entrant for merit in field if merit.value >= level[0].value]
            return Award(prize, level, [entrant for entrant in as_good if entrant in out])
    return Award(prize, [], [merit.entrant for merit in field if merit.entrant in out])


def _levels(best_first: Sequence[Merit]) -> list[Level]:
    return [list(level) for _, level in groupby(best_first, key=lambda merit: merit.value)]
