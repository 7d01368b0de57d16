from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def close_cards_soon(apps: Any, schema_editor: Any) -> None:
    """A game that is under way at the upgrade can be finished."""
    cards = apps.get_model("nights", "TableCard").objects
    links = apps.get_model("clubs", "Link").objects
    links.filter(pk__in=cards.values("link")).update(open_until=timezone.now() + timedelta(hours=6))


class Migration(migrations.Migration):
    dependencies = [("nights", "0001_initial"), ("clubs", "0008_who_holds_secrets")]

    operations = [migrations.RunPython(close_cards_soon, migrations.RunPython.noop)]
