"""What a club has chosen."""

from clubs.players.selectors import Merges
from clubs.privacy.models import AnonymousPlayer, ClubPrivacy, TournamentPrivacy
from clubs.privacy.rules.names import IN_FULL, UNTIL_CHOSEN, Display


def club_privacy(club: int) -> ClubPrivacy:
    return ClubPrivacy.objects.filter(club=club).first() or ClubPrivacy(club_id=club, **UNTIL_CHOSEN._asdict())


def has_chosen(club: int) -> bool:
    return ClubPrivacy.objects.filter(club=club).exists()


def tournament_privacy(club: int, tournament: str) -> TournamentPrivacy:
    chosen = TournamentPrivacy.objects.filter(club=club, pk=tournament).first()
    return chosen or TournamentPrivacy(tournament, club_id=club)


def club_display(club: int, staff_only: bool = False) -> Display:
    """Until the club has chosen, a screen that only its own people can open, such as a projector, has full names."""
    return IN_FULL if staff_only and not has_chosen(club) else club_privacy(club).display


def display_of(club: int, tournament: str, staff_only: bool = False) -> Display:
    return tournament_privacy(club, tournament).display(club_display(club, staff_only))


def anonymous_players(club: int) -> set[str]:
    """By their current ids. Of two who were merged, either one's wish holds for both."""
    marked = list(AnonymousPlayer.objects.filter(club=club).values_list("player", flat=True))
    if not marked:
        return set()
    return set(map(Merges(club).current_id, marked))
