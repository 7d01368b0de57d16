"""What a director has listed."""

from results.prizes.models import PrizeList


def prize_list(club: int, tournament: str) -> PrizeList:
    return PrizeList.objects.filter(club=club, pk=tournament).first() or PrizeList(tournament, club_id=club)
