import json
from typing import Any

from django.db import migrations, models


def show_paper_results(apps: Any, schema_editor: Any) -> None:
    """A game that was replaced by a paper result now says so in its notice."""
    games = apps.get_model("games", "GameRow").objects.using(schema_editor.connection.alias)
    events = apps.get_model("eventlog", "StoredEvent").objects.using(schema_editor.connection.alias)
    opened = {}
    for event in events.filter(type__in=["table_opened", "paper_result_entered"]).order_by("stream", "seq"):
        data = json.loads(event.data)
        table = (event.stream, data["round"], data["table"])
        if event.type == "table_opened":
            opened[table] = data["game"]
            continue
        scores = {score["entrant"]: score for score in data["scores"]}
        for row in games.filter(pk=opened.get(table), notice__isnull=False):
            paper = [{"total": scores[each]["total"], "place": scores[each]["place"]} for each in row.players]
            games.filter(pk=row.pk).update(notice=row.notice | {"paper": paper})


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("eventlog", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="gamerow",
            name="tiles_in_play",
            field=models.BooleanField(default=False, help_text="The table has begun a round that it has not yet sent."),
        ),
        migrations.RunPython(show_paper_results, migrations.RunPython.noop),
    ]
