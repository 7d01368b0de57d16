import json
from datetime import datetime
from typing import Any

from django.db import migrations, models
from django.db.models import F


def end_removed_access(apps: Any, schema_editor: Any) -> None:
    """Format 1 only suspended a removed person's tokens, sessions and links. End what they held when removed."""
    people = apps.get_model("clubs", "Person").objects
    tokens = apps.get_model("clubs", "Token").objects
    events = apps.get_model("eventlog", "StoredEvent").objects

    removed_at = {}
    link_was_removed = {}
    for event in events.filter(type__in=["access_changed", "password_link_issued"]).order_by("position"):
        data = json.loads(event.data)
        is_removal = data.get("active") is False
        if is_removal:
            removed_at[data["person"]] = datetime.fromisoformat(event.at)
        if is_removal or event.type == "password_link_issued":
            link_was_removed[data["person"]] = is_removal

    people.filter(login=F("id")).update(is_active=False)  # erased, and then restored
    for person in people.filter(pk__in=removed_at):
        held = tokens.filter(person=person, revoked_at=None)
        if person.is_active:
            held = held.filter(created_at__lte=removed_at[person.pk])
        held.update(revoked_at=removed_at[person.pk])
        person.session_generation = 1
        if link_was_removed[person.pk] or not person.is_active:
            person.link_generation = 1
        person.save()


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial"), ("eventlog", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="person",
            name="link_generation",
            field=models.IntegerField(default=0, help_text="Counting up ends every password link."),
        ),
        migrations.AddField(
            model_name="person",
            name="session_generation",
            field=models.IntegerField(default=0, help_text="Counting up ends every session."),
        ),
        migrations.RunPython(end_removed_access, migrations.RunPython.noop),
    ]
