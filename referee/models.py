from django.db import models

from clubs.models import Person


class Claim(models.Model):
    """A referee is on the way to a case. It is advice to the others, and stops nobody from ruling."""

    game = models.CharField(max_length=36)
    case = models.IntegerField()
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "case"], name="one_claim_per_case")]


class Referral(models.Model):
    """A referee has put a case before the others. Like a claim, it is advice."""

    game = models.CharField(max_length=36)
    case = models.IntegerField()
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "case", "person"], name="one_referral_per_person")]
