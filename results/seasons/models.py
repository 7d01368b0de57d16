from typing import cast

from django.db import models
from django.utils import timezone

from clubs.models import LONGEST_NAME, Club, new_id
from results.seasons.rules.points import Scoring, Terms


class Season(models.Model):
    """Only the choices are kept. The table is worked out from the tournaments' logs whenever it is read."""

    id = models.CharField(max_length=36, primary_key=True, default=new_id)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    version = models.IntegerField(default=0)
    name = models.CharField(max_length=LONGEST_NAME)
    tournaments = models.JSONField(help_text="Their ids, oldest first. Their rows come and go with a rebuild.")
    scoring = models.CharField(max_length=12)
    place_points = models.JSONField()
    best = models.IntegerField(null=True)
    public = models.BooleanField()

    @property
    def terms(self) -> Terms:
        return Terms(cast(Scoring, self.scoring), tuple(self.place_points), self.best)
