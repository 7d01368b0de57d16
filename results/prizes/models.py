import msgspec
from django.db import models

from clubs.models import Club
from results.prizes.rules.events import Prize
from tournaments.rules.state import Tournament


class PrizeList(models.Model):
    """A projection of the club's stream. A tournament with no row has no prizes."""

    tournament = models.CharField(max_length=36, primary_key=True)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    version = models.IntegerField(default=0)
    listed = models.JSONField(default=list)
    several = models.BooleanField(default=True)
    categories = models.JSONField(default=dict, help_text="Each one's entrants, by its name.")

    @property
    def prizes(self) -> tuple[Prize, ...]:
        return msgspec.convert(self.listed, tuple[Prize, ...])

    def members(self, category: str, state: Tournament) -> list[str]:
        """Those who are still entered. A merged double's place in it goes to the entry that stays."""
        entered = (entrant for entrant in self.categories.get(category, ()) if entrant in state.entrants)
        return list(dict.fromkeys(map(state.entry_of, entered)))

    @property
    def category_names(self) -> list[str]:
        """Those that have a prize or an entrant."""
        with_prizes = [prize.category for prize in self.prizes if prize.category]
        return list(dict.fromkeys(with_prizes + sorted(self.categories)))
