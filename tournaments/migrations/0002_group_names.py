import json
from typing import Any

from django.db import migrations, models


def name_stored_groups(apps: Any, schema_editor: Any) -> None:
    """Until now a player's group could not change, so it is still the one that they were entered with."""
    GroupName = apps.get_model("tournaments", "GroupName")
    group_of = dict(apps.get_model("clubs", "Player").objects.values_list("pk", "group"))
    entries = apps.get_model("eventlog", "StoredEvent").objects.filter(type="entrant_added").order_by("stream", "seq")
    names: dict[tuple[str, int], str] = {}
    for tournament, data in entries.values_list("stream", "data"):
        added = json.loads(data)
        if added["group"] and not names.get((tournament, added["group"])):
            names[tournament, added["group"]] = group_of.get(added["entrant"], "")
    GroupName.objects.bulk_create(
        GroupName(tournament=tournament, number=number, name=name or f"Group {number}")
        for (tournament, number), name in names.items()
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial"), ("clubs", "0004_key_stored_players"), ("eventlog", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="GroupName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tournament", models.CharField(max_length=36)),
                ("number", models.IntegerField()),
                ("name", models.CharField(max_length=80)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("tournament", "number"), name="one_name_per_group")],
            },
        ),
        migrations.RunPython(name_stored_groups, migrations.RunPython.noop),
    ]
