from django.db import models

from clubs.models import Person


class Claim(models.Model):
    """A referee is on the way to a case. Another can still rule on it, and that ruling is marked."""

    game = models.CharField(max_length=36)
    case = models.IntegerField()
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "case"], name="one_claim_per_case")]


class Referral(models.Model):
    """A referee has put a case before the others."""

    game = models.CharField(max_length=36)
    case = models.IntegerField()
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "case", "person"], name="one_referral_per_person")]
