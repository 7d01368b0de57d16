"""The rating from which a newcomer starts."""

from collections.abc import Collection, Mapping

from django.db.models import Min

from clubs.audit import record
from clubs.models import Player
from clubs.players.editing import check_not_erased
from clubs.players.selectors import Merges
from eventlog import store
from eventlog.facts import Actor
from eventlog.refusals import BadValue
from results.ratings.events import StartingRatingSet
from results.ratings.models import Placing, StartingRating
from results.ratings.rules.skill import HIGHEST_START, LOWEST_START
from results.ratings.selectors.skills import starts_of
from results.ratings.services.rating import rate_again_from


def set_starting_ratings(club: int, actor: Actor, ratings: Mapping[str, int], **kwargs: object) -> None:
    """From a roster, by player. It skips anyone who has a rated game, or whose start a director has corrected."""
    for rating in ratings.values():
        _check(rating)
    with store.writing(club):
        merges = Merges(club)
        wanted = {merges.current_id(player): rating for player, rating in ratings.items()}
        rated = set(Placing.objects.rated().filter(player__in=wanted).values_list("player", flat=True))
        starts = starts_of(wanted)
        settled = {player for player, start in starts.items() if start.corrected or start.rating == wanted[player]}
        skipped = rated | settled
        events = [StartingRatingSet(player, rating) for player, rating in wanted.items() if player not in skipped]
        _record(club, actor, events)


def correct_starting_rating(player: Player, actor: Actor, rating: int | None) -> None:
    """At any time: their games are rated again. With None they start as everyone does."""
    if rating is not None:
        _check(rating)
    check_not_erased(player)
    with store.writing(player.club_id):
        start = starts_of([player.pk]).get(player.pk)
        if rating == (start.rating if start else None):
            return
        given_to = start.given_to if start else player.pk  # so that the slip stays corrected if a merge is taken back
        _record(player.club_id, actor, [StartingRatingSet(given_to, rating, corrected=True)])
        rate_again_from_the_start(player.club_id, [player.pk])


def rate_again_from_the_start(club: int, players: Collection[str]) -> None:
    first = Placing.objects.filter(player__in=players).aggregate(first=Min("turn"))["first"]
    if first is not None:
        rate_again_from(club, first)


def keep_starts(club: int, events: Mapping[int, StartingRatingSet]) -> None:
    """Write the rows of these events, which are by their positions in the feed, in order."""
    merges = Merges(club)
    rows = {
        event.player: StartingRating(
            given_to=event.player,
            player=merges.current_id(event.player),
            club_id=club,
            rating=event.rating,
            corrected=event.corrected,
            position=position,
        )
        for position, event in events.items()
    }
    StartingRating.objects.filter(pk__in=rows).delete()
    StartingRating.objects.bulk_create(rows.values())


def _check(rating: int) -> None:
    if not LOWEST_START <= rating <= HIGHEST_START:
        raise BadValue("bad_rating", f"A starting rating is from {LOWEST_START} to {HIGHEST_START}, not {rating}.")


def _record(club: int, actor: Actor, events: list[StartingRatingSet]) -> None:
    if events:
        record(club, actor, *events)
        first = store.latest_position(club) - len(events) + 1
        keep_starts(club, dict(enumerate(events, first)))
