"""Working out a club's ratings from its log alone."""

from collections.abc import Iterator
from itertools import islice

from clubs.players.selectors import Merges
from eventlog import store
from eventlog.models import StoredEvent
from games.models import GameRow
from games.selectors.loading import folds
from results.ratings.events import RatedMarkSet, RatingListPublished, StartingRatingSet
from results.ratings.models import Backlog, FinalRank, Mark, Placing, Publication, Result, StartingRating
from results.ratings.projections import Played, casual_result, ranks_of, results_in, rows_of
from results.ratings.services.rating import take_step
from results.ratings.services.starting import keep_starts
from tournaments.models import TournamentRow
from tournaments.selectors.loading import LoadedTournament

_BATCH = 200


def rebuild_ratings(club: int, **kwargs: object) -> None:
    """The club's games and tournaments must already have their rows."""
    with store.writing(club):
        _clear(club)
        _read_choices(club)
        _write_results(club, _casual_results(club))
        for row in TournamentRow.objects.filter(club=club):
            _read_tournament(LoadedTournament(row))
        Backlog(club_id=club, start=0).save()
        while take_step(club, _BATCH):
            pass


def read_unread_clubs() -> None:
    """Rate the games of the clubs that an upgrade has marked."""
    for club in Backlog.objects.filter(unread=True).values_list("club", flat=True):
        with store.writing(club):
            if Backlog.objects.filter(club=club, unread=True).exists():
                rebuild_ratings(club)


def _clear(club: int) -> None:
    Placing.objects.filter(result__club=club).delete()
    for model in (Result, FinalRank, Mark, Publication, StartingRating):
        model.objects.filter(club=club).only("pk").delete()


def _read_choices(club: int) -> None:
    types = [RatedMarkSet.type, RatingListPublished.type, StartingRatingSet.type]
    stored = StoredEvent.objects.filter(club=club, type__in=types)
    starts = {}
    public = False
    for position, record in store.select(stored.order_by("position")):
        match record.entry().event:
            case RatedMarkSet(id=subject, rated=rated):
                Mark(subject=subject, club_id=club, rated=rated).save()
            case RatingListPublished() as published:
                public = published.public
            case StartingRatingSet() as start:
                starts[position] = start
    keep_starts(club, starts)
    if public:
        Publication.objects.create(club_id=club)


def _casual_results(club: int) -> Iterator[tuple[GameRow, Played]]:
    for row in GameRow.objects.filter(club=club, tournament="", phase="finished").iterator(_BATCH):
        head, game = folds.fold(row.pk, row.head)
        if played := casual_result(game, head):
            yield row, played


def _read_tournament(tournament: LoadedTournament) -> None:
    results = results_in(tournament.state, tournament.state.released)
    games = GameRow.objects.filter(tournament=tournament.id)
    _write_results(tournament.club, ((game, results[game.pk]) for game in games if game.pk in results))
    FinalRank.objects.bulk_create(ranks_of(tournament.club, tournament.id, tournament.state))


def _write_results(club: int, results: Iterator[tuple[GameRow, Played]]) -> None:
    merges = Merges(club)
    rows = (rows_of(game, played, merges) for game, played in results)
    while batch := list(islice(rows, _BATCH)):
        Result.objects.bulk_create(result for result, _ in batch)
        Placing.objects.bulk_create(placing for _, placings in batch for placing in placings)
