import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import clubs.models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0011_merged_details_and_set_aside"),
    ]

    operations = [
        migrations.CreateModel(
            name="Interest",
            fields=[
                ("id", models.CharField(default=clubs.models.new_id, max_length=36, primary_key=True, serialize=False)),
                ("group", models.CharField(blank=True, max_length=80)),
                ("declared_at", models.DateTimeField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="interests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clubs.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MarkRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stream", models.CharField(db_index=True, max_length=36)),
                ("seq", models.IntegerField()),
                ("own_ruling", models.BooleanField()),
                ("interested", models.BooleanField()),
                ("over_claim", models.BooleanField()),
                (
                    "club",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clubs.club"),
                ),
            ],
        ),
    ]
