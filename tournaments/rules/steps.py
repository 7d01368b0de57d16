"""The steps that a director is offered next."""

from msgspec import Struct

from tournaments.rules.knockout import field_of
from tournaments.rules.progress import Games, has_begun, is_running
from tournaments.rules.state import Tournament


class Steps(Struct, frozen=True):
    """`pair` is the number of the ordinary round that can be drafted."""

    pair: int | None = None
    next_knockout: bool = False
    final: bool = False
    cut: bool = False
    take_back: bool = False
    close: bool = False
    nothing_left_to_play: bool = False


def next_steps(state: Tournament, games: Games) -> Steps:
    """`games` are those of the current round. Pairing is offered during play too, as its refusal names the tables."""
    current = state.current
    if state.closed:
        return Steps()
    if current is None:
        return Steps(pair=1, close=bool(state.entrants))
    idle = not any(is_running(table, games) for table in current.tables)
    rounds_left = not current.knockout and current.number < state.settings.rounds
    most_players = max(len(state.active_in(division)) for division in state.divisions)
    field_left = bool(field_of(state, current.cut)) if current.knockout else most_players > 1
    can_draft = idle and field_left
    return Steps(
        pair=current.number + 1 if rounds_left else None,
        next_knockout=can_draft and current.knockout and not current.final,
        final=can_draft and (current.final or not current.knockout),
        cut=can_draft and not current.knockout and most_players > state.setup.table_size,
        take_back=not state.draft and not any(has_begun(table, games) for table in current.tables),
        close=idle,
        nothing_left_to_play=idle and not (field_left and (rounds_left or current.knockout)),
    )
