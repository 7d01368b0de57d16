"""The rows of a result, written from a casual game or a tournament's table. Nothing is rated here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from clubs.dictionaries import is_listed
from clubs.players.selectors import Merges
from games.models import GameRow
from games.rules import Game
from games.rules.totals import is_from_totals
from games.selectors.loading import folds
from games.selectors.paper import paper_date
from results.ratings.models import Attendance, FinalRank, Placing, Result
from results.ratings.rules.feats import Feats, feats_of
from results.ratings.rules.turns import midday_of, turn_of
from results.ratings.selectors.skills import is_rated
from tournaments.rules.attendance import is_no_show, who_came, who_played
from tournaments.rules.discipline import disqualified, unrated_games
from tournaments.rules.events import Finish
from tournaments.rules.placings import places
from tournaments.rules.results import scores_of
from tournaments.rules.state import Stage, Tournament


class Played(NamedTuple):
    """`head` is the game's head hash, or None for a result from paper. `annulled` is as in `Result`."""

    scores: Sequence[Finish]
    head: str | None
    round: int | None = None
    annulled: bool = False
    disqualified: frozenset[str] = frozenset()


def casual_result(game: Game, head: str) -> Played | None:
    scores = scores_of(game)
    return Played(scores, head) if scores else None


def results_in(state: Tournament, stages: Iterable[Stage]) -> dict[str, Played]:
    """By game."""
    annulled = unrated_games(state)
    barred = frozenset(disqualified(state))
    return {
        table.game: Played(
            table.scores, table.head, stage.number, table.game in annulled, barred.intersection(table.entrants)
        )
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
        turn=turn_of(game.number, game.created_at, day),
        played_at=midday_of(day) if day else game.created_at,
        played_on=day,
        tournament=game.tournament,
        round=played.round,
        on_paper=logged is None or day is not None or is_from_totals(logged),
        rated=is_rated(game.pk, game.tournament),
        annulled=played.annulled,
    )
    feats = feats_of(logged, partial(is_listed, logged.setup.dictionary)) if logged else {}
    placings = [
        Placing(
            result=result,
            number=result.number,
            turn=result.turn,
            played_as=score.entrant,
            player=merges.current_id(score.entrant),
            attendance=_attendance(score, played.scores),
            disqualified=score.entrant in played.disqualified,
            place=score.place,
            total=score.total,
            **feats.get(score.entrant, Feats())._asdict(),
        )
        for score in played.scores
    ]
    _add_figures_for_records(placings)
    return result, placings


def _add_figures_for_records(placings: list[Placing]) -> None:
    played = sorted((each for each in placings if each.attendance == "played"), key=attrgetter("place", "total"))
    for placing in played:
        placing.table_size = len(played)
        placing.best_points = placing.best_words[0][1] if placing.best_words else 0
    if len(played) > 1:
        played[0].margin = played[0].total - played[1].total


def _attendance(score: Finish, scores: Sequence[Finish]) -> Attendance:
    if score in who_played(scores):
        return "played"
    if score in who_came(scores):
        return "walkover"
    return "no_show" if is_no_show(score) else "not_played"


def ranks_of(club: int, tournament: str, state: Tournament) -> list[FinalRank]:
    """Unsaved. There are none until it closes."""
    if not state.closed:
        return []
    rows = places(state, Merges(club).current_id)
    divisions = {row.entrant: state.entrants[row.entrant].division or "" for row in rows}
    fields = Counter(divisions.values())
    for row in rows:  # a signed rank may count someone who has no place here
        fields[divisions[row.entrant]] = max(fields[divisions[row.entrant]], row.rank)
    return [
        FinalRank(
            club_id=club,
            tournament=tournament,
            entrant=row.entrant,
            rank=row.rank,
            shared=row.shared,
            field=fields[divisions[row.entrant]],
            division=divisions[row.entrant],
        )
        for row in rows
    ]
