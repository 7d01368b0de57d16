import json
from datetime import datetime
from typing import Any

from django.db import migrations
from django.db.models import F

ROLES = ["viewer", "scorekeeper", "referee", "director"]
TYPES = ["token_created", "webhook_added", "password_link_issued", "password_set", "role_changed", "access_changed"]


def read_makers(apps: Any, schema_editor: Any) -> None:
    """Also end the tokens and links for others that were made by someone who has since been removed or demoted."""
    people = apps.get_model("clubs", "Person").objects
    tokens = apps.get_model("clubs", "Token").objects
    webhooks = apps.get_model("clubs", "Webhook").objects
    events = apps.get_model("eventlog", "StoredEvent").objects

    everyone = set(people.values_list("pk", flat=True))
    links: dict[str, list[str]] = {}
    passwords: dict[str, list[str]] = {}
    for event in events.filter(type__in=TYPES).order_by("position"):
        data = json.loads(event.data)
        maker = event.actor_id if event.actor_id in everyone else None
        known_to = sorted({maker, *passwords.get(maker, [])}) if maker else []
        if event.type == "token_created":
            tokens.filter(pk=data["token"]).update(made_by=maker, known_to=known_to)
        elif event.type == "webhook_added":
            webhooks.filter(pk=data["webhook"]).update(known_to=known_to)
        elif event.type == "password_link_issued":
            links[data["person"]] = known_to
        elif event.type == "password_set":
            passwords[data["person"]] = links.pop(data["person"], [])
        elif _is_a_loss(event.type, data):
            made = tokens.filter(made_by=data["person"], revoked_at=None).exclude(person=data["person"])
            made.update(revoked_at=datetime.fromisoformat(event.at))
            links = {person: [*held, "ended"] if data["person"] in held else held for person, held in links.items()}

    for person, held in links.items():
        if "ended" in held:
            people.filter(pk=person).update(link_generation=F("link_generation") + 1)
        else:
            people.filter(pk=person).update(link_known_to=held)
    for person, held in passwords.items():
        people.filter(pk=person).update(password_known_to=held)


def _is_a_loss(kind: str, data: dict[str, Any]) -> bool:
    if kind == "access_changed":
        return not data["active"]
    return ROLES.index(data["role"]) < ROLES.index(data["was"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0008_who_holds_secrets"), ("eventlog", "0001_initial")]

    operations = [migrations.RunPython(read_makers, migrations.RunPython.noop)]
