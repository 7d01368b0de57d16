from django.db import models

from clubs.models import LONGEST_NAME, Club


class TournamentRow(models.Model):
    """A projection of the log, for lists and for the round clock."""

    id = models.CharField(max_length=36, primary_key=True)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()
    name = models.CharField(max_length=LONGEST_NAME)
    public = models.BooleanField()
    closed = models.BooleanField()
    entrants = models.IntegerField()
    round = models.IntegerField()
    version = models.IntegerField()
    head = models.CharField(max_length=64)
    time_call_at = models.DateTimeField(null=True, db_index=True)
