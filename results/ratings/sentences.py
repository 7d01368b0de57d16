"""The events of ratings in plain words."""

from clubs.sentences import Name, phrase
from games.models import GameRow
from results.ratings.events import RatedMarkSet, RatingListPublished, StartingRatingSet
from tournaments.models import TournamentRow


@phrase.register
def _mark_set(event: RatedMarkSet, name: Name) -> str:
    if event.subject == "game":
        title = GameRow.objects.values_list("label", flat=True).get(pk=event.id)
    else:
        title = TournamentRow.objects.values_list("name", flat=True).get(pk=event.id)
    return f"marked the {event.subject} “{title}” as {'rated' if event.rated else 'not rated'}"


@phrase.register
def _list_published(event: RatingListPublished, name: Name) -> str:
    return "published the rating list" if event.public else "made the rating list private"


@phrase.register
def _start_set(event: StartingRatingSet, name: Name) -> str:
    if event.rating is None:
        return f"took away the starting rating of {name(event.player)}"
    return f"set the starting rating of {name(event.player)} to {event.rating}"
