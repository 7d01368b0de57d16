"""What a step will cost, in words, for a page to say before it is taken. None of these stops a step."""

from collections.abc import Iterable

from msgspec.structs import replace

from tournaments.rules.drafting import NextRound
from tournaments.rules.entries import absent
from tournaments.rules.knockout import qualifiers, title_of
from tournaments.rules.progress import Games, is_void
from tournaments.rules.state import Name, Stage, Tournament
from tournaments.rules.ties import shared_titles


def _names(entrants: Iterable[str], name: Name) -> str:
    *others, last = (name(entrant) for entrant in entrants)
    return f"{', '.join(others)} and {last}" if others else last


def round_in_words(state: Tournament, stage: Stage) -> str:
    """As it reads inside a sentence: round 3, the semi-finals, the final."""
    title = title_of(state, stage).lower()
    return f"the {title}" if stage.knockout else title


def _void_tables(state: Tournament, games: Games, name: Name) -> list[str]:
    stage = state.current
    if stage is None:
        return []
    outcome = "have no places from" if stage.knockout else "earn nothing for"
    return [
        f"Table {table.number} is void and has no result, so {_names(table.entrants, name)} "
        f"{outcome} {round_in_words(state, stage)}."
        for table in stage.tables
        if is_void(table, games)
    ]


def _unplayed_rounds(state: Tournament) -> list[str]:
    played = len(state.released)
    if state.knockout_rounds or played >= state.settings.rounds:
        return []
    return [f"Only {played} of {state.settings.rounds} rounds have been played, and the rest will not be."]


def not_checked_in(state: Tournament) -> list[str]:
    """Who would be seated in the first round, though nobody has seen them."""
    return [] if state.released else absent(state)


def of_pairing(state: Tournament, asked: NextRound, games: Games, name: Name) -> list[str]:
    """`games` are those of the current round. A club that checks nobody in is not asked about that."""
    costs = [] if state.draft else _void_tables(state, games, name)
    has_a_door = any(entrance.checked_in for entrance in state.entrants.values())
    if has_a_door and not state.draft and (missing := not_checked_in(state)):
        costs.append(
            f"These have not checked in, and will be given seats: {_names(missing, name)}. "
            "To leave them out, go back and withdraw them under Entrants."
        )
    if state.draft and state.draft.moved:
        costs.append("The seats that were changed by hand in this draft will be lost.")
    if (asked.final or asked.cut) and not (state.draft and state.draft.knockout):
        costs += _unplayed_rounds(state)
    return costs


def of_closing(state: Tournament, games: Games, name: Name) -> list[str]:
    costs = _void_tables(state, games, name)
    if state.draft:
        costs.append(f"The draft of {round_in_words(state, state.draft)} will be thrown away, unplayed.")
    elif state.current and state.current.knockout and not state.current.final:
        costs.append("No final has been played. Those who are still in will be ranked by the rounds that they played.")
    costs += _unplayed_rounds(state)
    for tie in shared_titles(state):
        where = f" of division {tie.division}" if tie.division else ""
        costs.append(f"{_names(tie.entrants, name)} are level, and will share the title{where}.")
    return costs


def of_correcting(state: Tournament, stage: Stage) -> list[str]:
    """For a change to a result of this round."""
    later = next((each for each in state.stages[stage.number :] if each.knockout), None)
    if later is None:
        return []
    if not later.released:
        return [f"The draft of {round_in_words(state, later)} rests on this result, and may have to be made again."]
    return [
        f"Who plays in {round_in_words(state, later)} was settled from this result. "
        "A correction changes the standings, and seats nobody else there."
    ]


def of_reversing(state: Tournament, round_number: int | None) -> list[str]:
    """For a protest that succeeds. `round_number` is that of the result that it changes, if it changes one."""
    costs = of_correcting(state, state.stage(round_number)) if round_number else []
    if state.closed:
        costs.append(
            "The tournament is closed. A decision on a protest that changes a result reopens it and signs new "
            "standings, in one step. Ratings, prizes and seasons follow."
        )
    return costs


def of_leaving_the_draft(state: Tournament, entrant: str) -> list[str]:
    """For removing an entrant, or changing their division."""
    if state.draft and entrant in state.draft.seated:
        return [f"The draft of {round_in_words(state, state.draft)} seats them, and will be thrown away."]
    return []


def of_withdrawing_the_absent(state: Tournament, name: Name) -> list[str]:
    missing = absent(state)
    if not missing:
        return []
    return [f"These have not checked in, and will be withdrawn: {_names(missing, name)}. They can come back later."]


def no_longer_qualified(state: Tournament) -> list[str]:
    """Who sits in the knockout round under way, though a correction has since put them out."""
    stage = state.current
    if stage is None or not stage.knockout or stage.moved:
        return []
    before = replace(state, stages=state.released[:-1])
    field = qualifiers(before, stage.cut)
    return [entrant for entrant in state.active if entrant in stage.contenders and entrant not in field]
