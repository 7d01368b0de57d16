"""What the storage keeps about itself."""

from django.db import models


class KeyFingerprint(models.Model):
    """One row, which says what keys the database goes with."""

    sha256 = models.CharField(max_length=64, primary_key=True)


class PastErasure(models.Model):
    """An erasure from before a restore. The restored club may not know that id, but another backup may."""

    subject = models.CharField(max_length=36, primary_key=True, help_text="A player's or a person's id.")
    at = models.DateTimeField()


class ReplacedEvent(models.Model):
    """An event of a club's own stream that a restore here took away. The club's access is newer than any of them."""

    hash = models.CharField(max_length=64, primary_key=True)
