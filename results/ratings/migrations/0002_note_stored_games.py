"""A club that is already stored has games to be rated. They are read once every table is up to date."""

from typing import Any

from django.db import migrations


def note_clubs(apps: Any, schema_editor: Any) -> None:
    backlog = apps.get_model("ratings", "Backlog")
    for club in apps.get_model("clubs", "Club").objects.all():
        backlog.objects.create(club=club, start=0, unread=True)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [migrations.RunPython(note_clubs, migrations.RunPython.noop)]
