"""Give stored players their keys and tags, and take invisible characters out of stored names."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from clubs.players.namesakes import tags_for
from clubs.spelling import name_key, visible


def key_players(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("clubs", "Player")
    players = list(model.objects.order_by("pk"))
    by_key = defaultdict(list)
    for player in players:
        player.erased = player.name == f"Erased {player.pk[:4]}"
        if not player.erased:
            player.name = visible(player.name) or f"Player {player.pk[:4]}"
            player.group = visible(player.group)
            player.key = name_key(player.name)
            by_key[player.club_id, player.key].append(player)
    for namesakes in by_key.values():
        for player, tag in zip(namesakes, tags_for([each.group for each in namesakes]), strict=True):
            player.tag = tag
    model.objects.bulk_update(players, ["name", "group", "key", "tag", "erased"], batch_size=200)


def clean_logins(apps: Any, schema_editor: Any) -> None:
    """What is typed to sign in now loses its invisible characters, so the stored login must too."""
    people = apps.get_model("clubs", "Person").objects
    for person in people.all():
        slug, slash, _ = person.login.partition("/")
        login = f"{slug}/{visible(person.name).casefold()}"
        if slash and not people.filter(login=login).exists():
            people.filter(pk=person.pk).update(login=login, name=visible(person.name))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_one_player_once")]

    operations = [
        migrations.RunPython(key_players, migrations.RunPython.noop),
        migrations.RunPython(clean_logins, migrations.RunPython.noop),
    ]
