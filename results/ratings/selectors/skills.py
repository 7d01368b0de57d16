"""Each player's skill, which is the one after their last rated game, or else their starting rating."""

from collections.abc import Collection

from django.db import connection

from clubs.players.selectors import Merges
from results.ratings.models import Backlog, Mark, Publication
from results.ratings.rules import NEWCOMER, Skill
from results.ratings.rules.turns import AFTER_EVERY_TURN
from results.ratings.selectors.starting import starting_ratings

# By hand, because every result runs it. It is one index lookup for each player, however many games they have.
_LAST_RATED = """SELECT player, mean, uncertainty, rated_games FROM ratings_placing WHERE id IN (
    SELECT (
        SELECT id FROM ratings_placing AS placed
        WHERE placed.player = known.id AND placed.turn < %s AND placed.mean IS NOT NULL
        ORDER BY placed.turn DESC LIMIT 1
    ) FROM clubs_player AS known WHERE {chosen})"""


def _skills(chosen: str, arguments: Collection[str | int], before: int) -> dict[str, Skill]:
    with connection.cursor() as cursor:
        cursor.execute(_LAST_RATED.format(chosen=chosen), [before, *arguments])
        return {player: Skill(*skill) for player, *skill in cursor.fetchall()}


def skills_of(players: Collection[str], before: int = AFTER_EVERY_TURN) -> dict[str, Skill]:
    """Those with no rated game `before` that turn, and no starting rating, are left out."""
    if not players:
        return {}
    skills = _skills(f"known.id IN ({', '.join(['%s'] * len(players))})", players, before)
    starts = starting_ratings([player for player in players if player not in skills])
    return skills | {player: NEWCOMER._replace(mean=float(rating)) for player, rating in starts.items()}


def club_skills(club: int) -> dict[str, Skill]:
    """Of those with a rated game."""
    return _skills("known.club_id = %s", [club], AFTER_EVERY_TURN)


def skills_of_entrants(club: int, entrants: Collection[str], before: int = AFTER_EVERY_TURN) -> dict[str, Skill]:
    """By the id that each was entered under, which may since have been merged."""
    merges = Merges(club)
    skills = skills_of({merges.current_id(entrant) for entrant in entrants}, before)
    return {each: skills[merges.current_id(each)] for each in entrants if merges.current_id(each) in skills}


def is_rated(game: str = "", tournament: str = "") -> bool:
    """A game's own mark decides, then its tournament's. With neither, only tournament games are rated."""
    marks = dict(Mark.objects.filter(pk__in=[game, tournament]).values_list("subject", "rated"))
    return marks.get(game, marks.get(tournament, bool(tournament)))


def is_catching_up(club: int) -> bool:
    return Backlog.objects.filter(club=club).exists()


def is_published(club: int) -> bool:
    return Publication.objects.filter(club=club).exists()
