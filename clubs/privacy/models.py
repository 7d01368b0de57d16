"""Every table here is a projection of the club's stream."""

from typing import cast

from django.db import models

from clubs.models import Club
from clubs.privacy.rules.names import Display, Style


class ClubPrivacy(models.Model):
    """A club with no row has not chosen."""

    club = models.OneToOneField(Club, models.PROTECT, primary_key=True, related_name="+")
    names = models.CharField(max_length=10, default="full")
    groups = models.BooleanField(default=True)
    indexed = models.BooleanField(default=False)

    @property
    def display(self) -> Display:
        return Display(cast(Style, self.names), self.groups)


class TournamentPrivacy(models.Model):
    """What is blank or null has not been chosen here."""

    tournament = models.CharField(max_length=36, primary_key=True)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    public = models.BooleanField(null=True)
    names = models.CharField(max_length=10, blank=True)
    groups = models.BooleanField(null=True)

    @property
    def style(self) -> Style | None:
        return cast(Style, self.names) if self.names else None

    def display(self, of_club: Display) -> Display:
        return Display(self.style or of_club.names, of_club.groups if self.groups is None else self.groups)


class AnonymousPlayer(models.Model):
    player = models.CharField(max_length=36, primary_key=True)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
