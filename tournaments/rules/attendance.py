"""Whether a game was played, and by whom. Standings, prizes, ratings, records and seasons all ask here."""

from collections.abc import Sequence

from tournaments.rules.events import Finish
from tournaments.rules.ranking import Result
from tournaments.rules.state import Table, Tournament


def is_no_show(finish: Finish) -> bool:
    """They forfeited with no points and no cards, and had called no word."""
    return finish.forfeited and finish.total <= 0 and not finish.cards and not finish.called


def who_came(scores: Sequence[Finish]) -> tuple[Finish, ...]:
    """Those who played, or the one who won by walkover. A game that ended before any play counts for nobody."""
    present = tuple(each for each in scores if not is_no_show(each))
    had_play = any(each.total or each.cards or each.called for each in present)
    return present if had_play or len(present) == 1 else ()


def who_played(scores: Sequence[Finish]) -> tuple[Finish, ...]:
    """Nobody, in a walkover."""
    came = who_came(scores)
    return came if len(came) > 1 else ()


def entrants_who_played(state: Tournament) -> set[str]:
    """In any game. Byes and walkovers alone earn nothing in the end."""
    return {state.entry_of(each.entrant) for _, table in state.tables() for each in who_played(table.scores or ())}


def results_at(state: Tournament, table: Table) -> list[Result]:
    """What a table gives the standings, if anything. No-shows are level with each other, below all who came."""
    scores = table.scores or ()
    if state.setup.rules_version < 3:
        return [Result(each.entrant, each.total, each.place) for each in scores]
    if not who_came(scores):
        return []
    last = len(scores) + 1
    return [
        Result(each.entrant, 0, last, came=False) if is_no_show(each) else Result(each.entrant, each.total, each.place)
        for each in scores
    ]
