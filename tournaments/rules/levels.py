"""An order in which entrants may be level, and how a director's decision parts them."""

from collections.abc import Collection, Iterable, Sequence

from tournaments.rules.state import Tournament

Level = tuple[str, ...]  # entrants whom nothing parts
Levels = list[Level]  # best first


def as_decided(state: Tournament, round_number: int, level: Level) -> Levels:
    """A decision counts only for the round that it followed, and while nobody else is level with those it names."""
    for decision in reversed(state.decisions):
        ahead = tuple(entrant for entrant in level if entrant in decision.ahead)
        behind = tuple(entrant for entrant in level if entrant in decision.behind)
        if decision.round == round_number and ahead and behind and len(ahead) + len(behind) == len(level):
            return as_decided(state, round_number, ahead) + as_decided(state, round_number, behind)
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
