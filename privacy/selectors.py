"""What a club has chosen."""

from clubs.players.selectors import Merges
from eventlog.rows import by_key
from privacy.models import AnonymousPlayer, ClubPrivacy, TournamentPrivacy
from privacy.rules.names import Display


def club_privacy(club: int) -> ClubPrivacy:
    return by_key(ClubPrivacy, club) or ClubPrivacy(club_id=club)


def tournament_privacy(club: int, tournament: str) -> TournamentPrivacy:
    chosen = TournamentPrivacy.objects.filter(club=club, pk=tournament).first()
    return chosen or TournamentPrivacy(tournament, club_id=club)


def display_of(club: int, tournament: str) -> Display:
    return tournament_privacy(club, tournament).display(club_privacy(club).display)


def anonymous_players(club: int) -> set[str]:
    """By their current ids. Of two who were merged, either one's wish holds for both."""
    marked = list(AnonymousPlayer.objects.filter(club=club).values_list("player", flat=True))
    if not marked:
        return set()
    return set(map(Merges(club).current_id, marked))
