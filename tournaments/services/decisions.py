"""What goes with each decision of a tournament's staff: a mark if they have an interest, and a check for protests."""

from collections.abc import Collection

from clubs.marks import Marks, mark
from eventlog.chain import Record
from eventlog.facts import Actor, Event
from eventlog.refusals import NotNow
from tournaments.models import ProtestRow
from tournaments.rules import events as e
from tournaments.rules.protests import stands
from tournaments.rules.state import Tournament
from tournaments.selectors.loading import LoadedTournament
from tournaments.selectors.protests import has_an_interest


def follow_decision(tournament: LoadedTournament, actor: Actor, event: Event, record: Record) -> None:
    if isinstance(event, e.PaperResultEntered | e.EntrantReinstated):
        _check_no_protest_is_passed_by(tournament)
    affected = _affected_by(tournament.state, event)
    if affected and has_an_interest(tournament, actor, affected):
        mark(tournament.club, actor, (tournament.id, record.seq), Marks(interested=True))


def _affected_by(state: Tournament, event: Event) -> Collection[str]:
    """Points and disqualification move everyone who is ranked with that player."""
    match event:
        case e.PaperResultEntered(scores=scores):
            return [each.entrant for each in scores]
        case e.TieDecided(ahead=ahead, behind=behind):
            return ahead + behind
        case e.EntrantPointsAdjusted(entrant) | e.EntrantDisqualified(entrant) | e.EntrantReinstated(entrant):
            division = state.entrants[entrant].division
            return [other for other, entrance in state.entrants.items() if entrance.division == division]
    return ()


def _check_no_protest_is_passed_by(tournament: LoadedTournament) -> None:
    waiting = ProtestRow.objects.filter(tournament=tournament.id, ruling=None).values_list("against", flat=True)
    if not all(stands(tournament.state, against) for against in waiting):
        raise NotNow("already_protested", "A protest against that is waiting. Reverse it there, under Protests.")
