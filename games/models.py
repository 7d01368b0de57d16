"""Each model named `…Row` is a projection of the log. The rest is kept outside it."""

from django.db import models

from clubs.models import LONGEST_NAME, Club

LONGEST_ADDRESS = 200


class GameRow(models.Model):
    id = models.CharField(max_length=36, primary_key=True)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False)
    number = models.BigIntegerField(help_text="The feed position of its first event, which orders the club's games.")
    label = models.CharField(max_length=LONGEST_NAME)
    tournament = models.CharField(max_length=36, blank=True, db_index=True)
    mode = models.CharField(max_length=6)
    players = models.JSONField()
    created_at = models.DateTimeField()

    version = models.IntegerField()
    head = models.CharField(max_length=64)
    erasures = models.CharField(max_length=64, blank=True, default="", help_text="Changes when a text is erased.")
    updated_at = models.DateTimeField()
    phase = models.CharField(max_length=10)
    running = models.BooleanField()
    paused = models.BooleanField()
    round = models.IntegerField()
    tiles_in_play = models.BooleanField(
        default=False, help_text="The table has begun a round that it has not yet sent."
    )
    pouch = models.IntegerField()
    scores = models.JSONField(help_text="By seat: running points, or totals once finished.")
    places = models.JSONField(null=True)
    deadline_kind = models.CharField(max_length=10, blank=True)
    deadline_at = models.DateTimeField(null=True)

    notice = models.JSONField(null=True, help_text="What its tournament shows on the game's screens.")

    class Meta:
        indexes = [
            models.Index(fields=["club", "number"], name="games_in_order"),
            models.Index(fields=["club", "number"], name="games_running", condition=models.Q(running=True)),
            models.Index(fields=["deadline_at"], name="games_due", condition=models.Q(deadline_at__isnull=False)),
        ]

    @property
    def has_begun(self) -> bool:
        return self.round > 0 or self.tiles_in_play


class SeatRow(models.Model):
    game = models.ForeignKey(GameRow, models.CASCADE, related_name="seats")
    seat = models.SmallIntegerField()
    player = models.CharField(max_length=36, db_index=True)


class CaseRow(models.Model):
    """An open case."""

    game = models.ForeignKey(GameRow, models.CASCADE, related_name="cases")
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    number = models.IntegerField()
    kind = models.CharField(max_length=10)
    seats = models.JSONField()
    options = models.JSONField()
    note = models.TextField()
    word = models.CharField(max_length=40, blank=True, help_text="The word that is challenged.")
    opened_at = models.DateTimeField()


class PaperGameRow(models.Model):
    """A casual game that was entered from paper."""

    game = models.CharField(max_length=36, primary_key=True)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    played_on = models.DateField()


class SpectatorLinkRow(models.Model):
    """A casual game's link for spectators, while it is open."""

    game = models.CharField(max_length=36, primary_key=True)
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    opened_by = models.CharField(max_length=64, help_text="The hash of the event that opened it.")


class OpenPad(models.Model):
    """A score pad that has had a game open, as it last reported."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    game = models.CharField(max_length=36)
    key = models.CharField(max_length=64)
    address = models.CharField(max_length=LONGEST_ADDRESS, help_text="The server's, under which the phone stores play.")
    holds_play = models.BooleanField()
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_row_per_pad")]


class StoredTileSet(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    slug = models.SlugField(max_length=100)
    name = models.CharField(max_length=LONGEST_NAME)
    tiles = models.TextField()
    cards = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_tile_set_per_slug")]


class Heartbeat(models.Model):
    """One row for each kind of clock: when a server was last seen taking requests while a clock ran."""

    at = models.DateTimeField()


class Seed(models.Model):
    """An online game's secret, until its finish reveals it."""

    game = models.CharField(max_length=36, primary_key=True)
    value = models.CharField(max_length=64)
