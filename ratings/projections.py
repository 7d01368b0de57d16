"""The rows of a result, written from a casual game or a tournament's table. Nothing is rated here."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, time
from typing import NamedTuple

from clubs.players.selectors import Merges
from games.models import GameRow
from games.rules import Game
from games.rules.totals import is_from_totals
from games.selectors.loading import folds
from games.selectors.paper import paper_date
from ratings.models import FinalRank, Placing, Result
from ratings.rules.feats import Feats, feats_of
from ratings.selectors.skills import is_rated
from tournaments.rules.events import Finish
from tournaments.rules.placings import division_standings
from tournaments.rules.results import scores_of
from tournaments.rules.state import Stage, Tournament

_MIDDAY = time(11, tzinfo=UTC)  # the same date in nearly every time zone


class Played(NamedTuple):
    """`head` is the game's head hash, or None for a result from paper."""

    scores: Sequence[Finish]
    head: str | None
    round: int | None = None


def casual_result(game: Game, head: str) -> Played | None:
    scores = scores_of(game)
    return Played(scores, head) if scores else None


def results_in(stages: Iterable[Stage]) -> dict[str, Played]:
    """By game."""
    return {
        table.game: Played(table.scores, table.head, stage.number)
        for stage in stages
        for table in stage.tables
        if table.game and table.scores
    }


def rows_of(game: GameRow, played: Played, merges: Merges) -> tuple[Result, list[Placing]]:
    """Unsaved."""
    day = paper_date(game)
    logged = folds.fold(game.pk, played.head)[1] if played.head else None
    result = Result(
        game=game.pk,
        club_id=game.club_id,
        number=game.number,
        played_at=datetime.combine(day, _MIDDAY) if day else game.created_at,
        tournament=game.tournament,
        round=played.round,
        on_paper=logged is None or day is not None or is_from_totals(logged),
        rated=is_rated(game.pk, game.tournament),
    )
    feats = feats_of(logged) if logged else {}
    placings = [
        Placing(
            result=result,
            number=game.number,
            played_as=score.entrant,
            player=merges.current_id(score.entrant),
            place=score.place,
            total=score.total,
            **feats.get(score.entrant, Feats())._asdict(),
        )
        for score in played.scores
    ]
    return result, placings


def ranks_of(club: int, tournament: str, state: Tournament) -> list[FinalRank]:
    """Unsaved. Those who never played, or were disqualified, have none."""
    ranks = []
    for division in state.divisions:
        rows = [row for row in division_standings(state, division) if row.ranked and (row.games or row.byes)]
        shared = {"club_id": club, "tournament": tournament, "field": len(rows), "division": division or ""}
        ranks += [FinalRank(entrant=row.entrant, rank=row.rank, **shared) for row in rows]
    return ranks
