"""The steps that a director is offered next, and the one that is put forward."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tournaments.rules.drafting import NextRound
from tournaments.rules.entries import MOST_ENTRANTS
from tournaments.rules.knockout import field_of, for_third_place
from tournaments.rules.progress import Games, has_begun, is_running
from tournaments.rules.seating import changes_since
from tournaments.rules.state import Stage, Tournament
from tournaments.rules.ties import ties_in

Step = Literal["decide", "release", "redraft", "pair", "next_knockout", "final", "close"]


class Steps(Struct, frozen=True):
    """`pair` is the number of an ordinary round to draft, and `redraft` asks again for the one in draft."""

    suggested: Step | None = None
    pair: int | None = None
    redraft: NextRound | None = None
    release: bool = False
    next_knockout: bool = False
    final: bool = False
    third_place: bool = False
    cut: bool = False
    take_back: bool = False
    close: bool = False


def next_steps(state: Tournament, games: Games) -> Steps:
    """`games` are those of the current round. Pairing is offered during play too, as its refusal names the tables."""
    if state.closed:
        return Steps()
    steps = _after_release(state, state.current, games) if state.current else _before_round_one(state)
    return _with_draft(state, state.draft, steps) if state.draft else steps


def _before_round_one(state: Tournament) -> Steps:
    return Steps(suggested="pair" if state.most_in_a_division > 1 else None, pair=1, close=bool(state.entrants))


def _after_release(state: Tournament, current: Stage, games: Games) -> Steps:
    has_field = bool(field_of(state, current.cut)) if current.knockout else state.most_in_a_division > 1
    has_rounds_left = not current.knockout and current.number < state.settings.rounds
    steps = Steps(
        pair=current.number + 1 if has_rounds_left and has_field else None,
        take_back=not any(has_begun(table, games) for table in current.tables),
    )
    if any(is_running(table, games) for table in current.tables):
        return steps
    steps = replace(steps, close=True, suggested="close")
    if not has_field:
        return steps
    steps = replace(steps, third_place=bool(for_third_place(state, current.cut)) and not current.final)
    if current.final:
        return replace(steps, final=True, suggested="final")
    if current.knockout:
        return replace(steps, next_knockout=True, suggested="next_knockout")
    most = max(map(len, field_of(state, MOST_ENTRANTS).values()), default=0)
    steps = replace(steps, final=most > 1, cut=most > state.setup.table_size)
    return replace(steps, suggested="pair") if steps.pair else steps


def _with_draft(state: Tournament, draft: Stage, steps: Steps) -> Steps:
    redraft = _asked_again(state, draft, steps)
    has_tie = bool(ties_in(state, draft))
    is_planned = draft.knockout or draft.number <= state.settings.rounds
    release = is_planned and not has_tie and not changes_since(state, draft, str)
    suggested: Step = "close"
    if has_tie:
        suggested = "decide"
    elif release:
        suggested = "release"
    elif redraft:
        suggested = "redraft"
    return Steps(
        suggested=suggested,
        pair=steps.pair if draft.knockout else None,
        redraft=redraft,
        release=release,
        final=steps.final and not draft.final,
        third_place=steps.third_place and not draft.third_place,
        cut=steps.cut,
        close=steps.close,
    )


def _asked_again(state: Tournament, draft: Stage, steps: Steps) -> NextRound | None:
    if not draft.knockout:
        return NextRound() if steps.pair and state.most_in_a_division > 1 else None
    if steps.next_knockout:
        return NextRound(third_place=bool(draft.third_place) and steps.third_place)
    if not steps.final:
        return None
    if draft.cut and not state.knockout_rounds:
        return NextRound(cut=min(draft.cut, state.most_in_a_division), advance=draft.advance)
    return NextRound(final=True)
