"""Marking a referee's act on a case or a game of their own, whichever way it was sent."""

from itertools import takewhile

from clubs.interests import Interests
from clubs.marks import Marks, mark
from eventlog.facts import Entry
from games.models import GameRow
from games.rules import Game
from games.rules import events as e
from games.rules.conduct import PlayerWarned
from games.rules.history import moments
from games.rules.sanctions import kind_of_sanction
from games.rules.totals import TotalsEntered
from games.services.changes import Change
from referee.models import Claim
from referee.selectors.conflicts import players_of_interest
from referee.selectors.own_rulings import own_rulings, recent_dockets

_DECISIONS = (
    e.CaseSettled,
    e.CorrectionRequested,
    e.GameEnded,
    e.GameRewound,
    e.GameVoided,
    e.OrderAmended,
    e.PouchAdjusted,
    e.RoundCorrected,
    e.TilesAmended,
    e.WordAmended,
    PlayerWarned,
    TotalsEntered,
)


def mark_acts(change: Change) -> None:
    """A command that only records play takes no query."""
    new = takewhile(lambda moment: moment is not change.before, moments(change.after.game))
    for moment in reversed(list(new)):
        if _is_a_referees_decision(moment.entries[0]):
            _mark_command(change.after.row, moment)


def _is_a_referees_decision(first: Entry) -> bool:
    return first.actor.referees and (isinstance(first.event, _DECISIONS) or kind_of_sanction(first) is not None)


def _mark_command(row: GameRow, game: Game) -> None:
    """Its first event, and any other case that it decides."""
    first, *others = game.entries
    marks = Marks(
        own_ruling=_is_own_ruling(game, first),
        interested=bool(players_of_interest(Interests(row.club_id, first.actor.id), row)),
        over_claim=_is_over_a_claim(row, first),
    )
    for entry in [first, *(each for each in others if isinstance(each.event, e.CaseSettled))]:
        mark(row.club_id, first.actor, (row.pk, entry.seq), marks)


def _is_own_ruling(game: Game, entry: Entry) -> bool:
    is_a_review = isinstance(entry.event, e.CaseSettled) and entry.event.kind in ("appeal", "protest")
    return is_a_review and entry.seq in own_rulings(recent_dockets(game))


def _is_over_a_claim(row: GameRow, entry: Entry) -> bool:
    if not isinstance(entry.event, e.CaseSettled):
        return False
    return Claim.objects.filter(game=row.pk, case=entry.event.case).exclude(person=entry.actor.id).exists()
