from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    placings = apps.get_model("ratings", "Placing").objects
    played = list(placings.filter(attendance="played").order_by("result_id", "place", "total", "pk"))
    for _, group in groupby(played, attrgetter("result_id")):
        table = list(group)
        for placing in table:
            placing.table_size = len(table)
            placing.best_points = placing.best_words[0][1] if placing.best_words else 0
        if len(table) > 1:
            table[0].margin = table[0].total - table[1].total
    figures = ["table_size", "best_points", "margin"]
    placings.bulk_create(played, batch_size=1000, update_conflicts=True, update_fields=figures, unique_fields=["id"])


class Migration(migrations.Migration):
    dependencies = [("ratings", "0006_figures_for_records")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
