import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def read_paper_games(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "PaperGameRow").objects
    for event in apps.get_model("eventlog", "StoredEvent").objects.filter(type="paper_game_entered"):
        data = json.loads(event.data)
        games.create(game=data["game"], club_id=event.club, played_on=data["played_on"])


def read_spectator_links(apps: Any, schema_editor: Any) -> None:
    links = apps.get_model("games", "SpectatorLinkRow").objects
    events = apps.get_model("eventlog", "StoredEvent").objects
    for event in events.filter(type="spectator_link_set").order_by("position"):
        data = json.loads(event.data)
        links.filter(game=data["game"]).delete()
        if data["open"]:
            links.create(game=data["game"], club_id=event.club, opened_by=event.hash)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("eventlog", "0001_initial"),
        ("games", "0004_erasable_text"),
    ]

    operations = [
        migrations.CreateModel(
            name="PaperGameRow",
            fields=[
                ("game", models.CharField(max_length=36, primary_key=True, serialize=False)),
                ("played_on", models.DateField()),
                (
                    "club",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clubs.club"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SpectatorLinkRow",
            fields=[
                ("game", models.CharField(max_length=36, primary_key=True, serialize=False)),
                ("opened_by", models.CharField(help_text="The hash of the event that opened it.", max_length=64)),
                (
                    "club",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clubs.club"),
                ),
            ],
        ),
        migrations.RunPython(read_paper_games, migrations.RunPython.noop),
        migrations.RunPython(read_spectator_links, migrations.RunPython.noop),
    ]
