"""An order in which entrants may be level, and how a director's decision parts them."""

from collections.abc import Collection, Iterable, Sequence

from tournaments.rules.events import TieDecided
from tournaments.rules.state import Tournament

Level = tuple[str, ...]  # entrants whom nothing parts
Levels = list[Level]  # best first


def is_replaced(state: Tournament, at: int) -> bool:
    """Whether a later decision is about everyone whom that of this index was."""
    decision = state.decisions[at]
    named = {*decision.ahead, *decision.behind}
    later = state.decisions[at + 1 :]
    return any(each.round == decision.round and named <= {*each.ahead, *each.behind} for each in later)


def decision_of(state: Tournament, round_number: int, level: Level) -> TieDecided | None:
    """A decision counts only for the round that it followed, and while nobody else is level with those it names."""
    for at, decision in reversed(list(enumerate(state.decisions))):
        ahead, behind = parted_by(decision, level)
        applies = decision.round == round_number and ahead and behind and len(ahead) + len(behind) == len(level)
        if applies and (state.setup.rules_version < 3 or not is_replaced(state, at)):
            return decision
    return None


def parted_by(decision: TieDecided, level: Level) -> tuple[Level, Level]:
    ahead = tuple(entrant for entrant in level if entrant in decision.ahead)
    return ahead, tuple(entrant for entrant in level if entrant in decision.behind)


def as_decided(state: Tournament, round_number: int, level: Level) -> Levels:
    if decision := decision_of(state, round_number, level):
        return [part for side in parted_by(decision, level) for part in as_decided(state, round_number, side)]
    return [level]


def only(levels: Iterable[Level], wanted: Collection[str]) -> Levels:
    narrowed = (tuple(entrant for entrant in level if entrant in wanted) for level in levels)
    return [level for level in narrowed if level]


def in_order(levels: Iterable[Level]) -> list[str]:
    return [entrant for level in levels for entrant in level]


def split_at(levels: Sequence[Level], count: int) -> tuple[Level, int] | None:
    """The level that a line after `count` entrants runs through, and how many of it are above the line."""
    for level in levels:
        if 0 < count < len(level):
            return level, count
        count -= len(level)
    return None
