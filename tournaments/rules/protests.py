"""A protest against a disqualification, a tournament penalty or a paper result.

It is recorded in the club's stream, so that a closed tournament keeps its certificate.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from eventlog.facts import Event, event
from eventlog.refusals import BadValue, NotNow
from eventlog.texts import FreeText
from tournaments.rules import discipline
from tournaments.rules import events as e
from tournaments.rules.results import PaperScore, paper_result
from tournaments.rules.state import Name, Tournament

Kind = Literal["disqualification", "penalty", "paper_result"]
Choice = Literal["stands", "reversed"]


class Subject(Struct, frozen=True):
    """What is protested, and whom it concerns. `round` and `table` are a paper result's, and `points` a penalty's."""

    kind: Kind
    entrants: tuple[str, ...]
    round: int | None = None
    table: int | None = None
    points: int | None = None


@event("tournament_protest_lodged")
class TournamentProtestLodged(Event, frozen=True):
    """Its `seq` is the protest's id. `against` is a `seq` in the tournament's stream. `entrant` is null for staff."""

    tournament: str
    against: int
    subject: Subject
    entrant: str | None
    note: FreeText


@event("tournament_protest_decided")
class TournamentProtestDecided(Event, frozen=True):
    """What a reversal changes is in the tournament's own stream."""

    tournament: str
    protest: int
    subject: Subject
    choice: Choice
    reason: FreeText
    committee: FreeText


def subject_of(decision: Event) -> Subject | None:
    match decision:
        case e.EntrantDisqualified(entrant):
            return Subject("disqualification", (entrant,))
        case e.EntrantPointsAdjusted(entrant, points) if points < 0:
            return Subject("penalty", (entrant,), points=points)
        case e.PaperResultEntered(number, table, scores):
            return Subject("paper_result", tuple(each.entrant for each in scores), number, table)
    return None


def standing_sanctions(state: Tournament) -> list[int]:
    """The `seq` of each disqualification and penalty that still counts, in order."""
    disqualifications = (discipline.disqualification_of(state, entrant) for entrant in state.entries)
    penalties = (penalty.seq for penalty in discipline.standing_penalties(state))
    return sorted([*filter(None, disqualifications), *penalties])


def stands(state: Tournament, against: int) -> bool:
    return against in standing_sanctions(state) or any(table.paper_seq == against for _, table in state.tables())


def check_stands(state: Tournament, against: int) -> None:
    if not stands(state, against):
        detail = f"Event {against} is no disqualification, penalty or paper result that still stands."
        raise NotNow("no_such_ruling", detail)


def check_scores(subject: Subject, choice: Choice, scores: Sequence[PaperScore]) -> None:
    if scores and (subject.kind, choice) != ("paper_result", "reversed"):
        raise BadValue("bad_choice", "Only the reversal of a paper result takes `scores`.")


def reversal(
    state: Tournament, against: int, subject: Subject, scores: Sequence[PaperScore], reason: str, name: Name
) -> e.TournamentEvent:
    """What the tournament records to put the decision right. `scores` replace those of a paper result."""
    check_stands(state, against)
    if subject.kind == "disqualification":
        return discipline.reinstate(state, state.entry_of(subject.entrants[0]), reason, name)
    if subject.kind == "penalty":
        return discipline.give_back(state, against, reason)
    assert subject.round and subject.table
    entered = paper_result(state, subject.round, subject.table, scores, reason)
    if not entered:
        raise BadValue("bad_scores", "Those are the scores that count already. Change them, or let the result stand.")
    return entered[0]
