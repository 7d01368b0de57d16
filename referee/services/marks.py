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
from games.rules.state import Case
from games.rules.totals import TotalsEntered
from games.services.changes import Change
from referee.models import Claim
from referee.selectors.conflicts import players_of_interest
from referee.selectors.own_rulings import authors_of_contested, recent_dockets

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


def mark_acts(change: Change, **kwargs: object) -> None:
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
    ended = _cases_ended_by(game)
    marks = Marks(
        own_ruling=_is_own_review(game, first, ended),
        interested=bool(players_of_interest(Interests(row.club_id, first.actor.id), row)),
        over_claim=bool(ended) and _is_over_a_claim(row, first, ended),
    )
    for entry in [first, *(each for each in others if isinstance(each.event, e.CaseSettled))]:
        mark(row.club_id, first.actor, (row.pk, entry.seq), marks)


def _cases_ended_by(game: Game) -> list[Case]:
    """By its last command, whether with a ruling, or by a rewind or a voiding that drops them."""
    assert game.previous is not None
    still_open = {case.id for case in game.cases}
    return [case for case in game.previous.cases if case.id not in still_open]


def _is_own_review(game: Game, entry: Entry, ended: list[Case]) -> bool:
    reviews = [case.id for case in ended if case.kind in ("appeal", "protest")]
    return any(entry.actor.id in authors_of_contested(recent_dockets(game), number) for number in reviews)


def _is_over_a_claim(row: GameRow, entry: Entry, ended: list[Case]) -> bool:
    claims = Claim.objects.filter(game=row.pk, case__in=[case.id for case in ended])
    return claims.exclude(person=entry.actor.id).exists()
