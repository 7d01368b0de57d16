"""What a director chooses: which games are rated, and whether the list is public."""

from django.db.models import Min

from clubs.audit import record
from eventlog.facts import Actor
from eventlog.store import writing
from games.models import GameRow
from results.ratings.events import RatedMarkSet, RatingListPublished
from results.ratings.models import Mark, Publication, Result
from results.ratings.selectors.skills import is_published, is_rated
from results.ratings.services.rating import rate_again_from
from tournaments.models import TournamentRow


def mark_game(game: GameRow, actor: Actor, rated: bool) -> None:
    with writing(game.club_id):
        if rated != is_rated(game.pk, game.tournament):
            _mark(game.club_id, actor, RatedMarkSet("game", game.pk, rated))


def mark_tournament(tournament: TournamentRow, actor: Actor, rated: bool) -> None:
    """A game with a mark of its own keeps it."""
    with writing(tournament.club_id):
        if rated != is_rated(tournament=tournament.pk):
            _mark(tournament.club_id, actor, RatedMarkSet("tournament", tournament.pk, rated))


def _mark(club: int, actor: Actor, event: RatedMarkSet) -> None:
    record(club, actor, event)
    Mark(subject=event.id, club_id=club, rated=event.rated).save()
    if event.subject == "game":
        results = Result.objects.filter(pk=event.id)
    else:
        results = Result.objects.filter(tournament=event.id).exclude(pk__in=Mark.objects.values("subject"))
    if results.update(rated=event.rated):
        rate_again_from(club, results.aggregate(first=Min("turn"))["first"])


def publish_list(club: int, actor: Actor, public: bool) -> None:
    """The players' pages are public with it."""
    with writing(club):
        if public == is_published(club):
            return
        record(club, actor, RatingListPublished(public))
        if public:
            Publication.objects.create(club_id=club)
        else:
            Publication.objects.filter(club=club).delete()
