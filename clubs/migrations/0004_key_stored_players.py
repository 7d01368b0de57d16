"""Give stored players their keys and tags, and take invisible characters out of stored names.

It has its own copy of the rules of spelling, so that it does the same whatever becomes of `clubs.spelling`.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from anyascii import anyascii
from django.db import migrations

_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0]")
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = "\u200c\u200d"
_JOINERS_THAT_JOIN_NOTHING = re.compile(f"(?<![^\x00-\u024f])[{_JOINERS}]+|[{_JOINERS}]+(?![^\x00-\u024f])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = re.compile(r" ?['`´‘’‚‛′ʹʻʼʽʾʿꞌ＇] ?")
_HYPHENS = re.compile(r" ?[-‐‑‒–—−] ?")
_BETWEEN_WORDS = re.compile(r"[\s,.;:/()\"“”-]+")


def visible(text: str) -> str:
    kept = "".join(each for each in text if each in _JOINERS or unicodedata.category(each) != "Cf")
    kept = _JOINERS_THAT_JOIN_NOTHING.sub("", _BLANKS.sub("", kept))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def name_key(name: str) -> str:
    text = _VARIATION_SELECTORS.sub("", visible(name))
    text = _APOSTROPHES.sub("'", text)
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = "".join(_plain_letter(each) for each in text if each not in _JOINERS)
    return " ".join(_HYPHENS.sub("-", text).split())


def _plain_letter(letter: str) -> str:
    if letter.isascii() or not unicodedata.name(letter, "").startswith("LATIN"):
        return letter
    return anyascii(letter).lower()


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(text.replace("'", "")) if word]


def group_key(group: str) -> str:
    key = name_key(group)
    return " ".join(_words(key)) or key


def tags_for(groups: Sequence[str]) -> list[str]:
    if len(groups) == 1:
        return [""]
    sizes = Counter(group_key(group) for group in groups)
    return [
        group if group and sizes[group_key(group)] == 1 else f"{group} #{number}".strip()
        for number, group in enumerate(groups, 1)
    ]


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
