"""Erasing a name. The log holds only ids, so every hash stays intact."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from axes.utils import reset
from django.db import connection, transaction

from clubs.audit import record
from clubs.certificates import sign_again_without
from clubs.events import NameErased
from clubs.models import FormerName, Person, Player, Remark
from clubs.people import change_access
from clubs.players.editing import former_name_digest
from clubs.players.namesakes import retag
from clubs.players.selectors import Merges
from clubs.remarks import erase_remark
from clubs.spelling import mentions
from eventlog.facts import Actor
from eventlog.models import StoredEvent
from eventlog.receipts import rewrite_answers
from eventlog.store import writing

_LINE_ERASED = "(erased)"

# Called inside the transaction with the club and the ids of the players just erased.
subscribers: list[Callable[[int, Collection[str]], None]] = []


def erase_name(named: Player | Person, actor: Actor) -> None:
    """A person who signs in loses their access too."""
    if isinstance(named, Person):
        _erase_person(named, actor)
    else:
        erase_players(named.club_id, actor, [named.pk])


def _blank(erased: str) -> str:
    return f"Erased {erased[:4]}"


def _erase_person(person: Person, actor: Actor) -> None:
    blank = _blank(person.pk)
    with writing(person.club_id):
        person.refresh_from_db()
        _erase_from_receipts(person.club_id, {person.pk: blank}, [person.name])
        reset(username=person.login)
        change_access(person, actor, active=False)
        person.tokens.update(label="")
        Person.objects.filter(pk=person.pk).update(name=blank, login=person.pk, password="!")
        record(person.club_id, actor, NameErased(person.pk))
        transaction.on_commit(_empty_write_ahead_log)


def erase_players(club: int, actor: Actor, players: Collection[str]) -> None:
    """The doubles that were merged into a player are erased with them."""
    with writing(club):
        merges = Merges(club)
        ids = {each for player in players for each in merges.ids_of(player)}
        rows = list(Player.objects.filter(club=club, pk__in=ids, erased=False))
        if not rows:
            return
        blanks = {row.pk: _blank(merges.current_id(row.pk)) for row in rows}
        _erase_from_receipts(club, blanks, [row.own_name for row in rows])
        _erase_remarks(club, actor, rows)
        for row in rows:
            _erase_row(row, blanks[row.pk])
            if row.merged_into_id is None:
                record(club, actor, NameErased(row.pk))
        retag(club, {row.key for row in rows}, renamed=blanks.keys())
        for subscriber in subscribers:
            subscriber(club, blanks.keys())
        transaction.on_commit(_empty_write_ahead_log)


def _erase_row(player: Player, blank: str) -> None:
    FormerName.objects.filter(player=player).update(player=None)
    FormerName.objects.create(digest=former_name_digest(player.club_id, player.own_name))
    cleared = dict.fromkeys(("key", "tag", "group", "member_number", "name_before_merge"), "")
    Player.objects.filter(pk=player.pk).update(name=blank, erased=True, **cleared)
    sign_again_without(player.club_id, player.pk, blank)


def _erase_remarks(club: int, actor: Actor, players: Collection[Player]) -> None:
    for remark in Remark.objects.filter(club=club).exclude(text=""):
        if any(_is_about(remark, player) for player in players):
            erase_remark(club, actor, remark.pk)


def _is_about(remark: Remark, player: Player) -> bool:
    """A name of one word, such as Will, counts only in the player's own games and tournaments."""
    if not mentions(remark.text, player.own_name):
        return False
    return " " in player.key or StoredEvent.objects.filter(stream=remark.stream, data__contains=player.pk).exists()


def _erase_from_receipts(club: int, blanks: Mapping[str, str], names: Collection[str]) -> None:
    """An answer holds a name beside its id. That of an import also quotes lines of the file."""

    def erase_line(line: str) -> str:
        return _LINE_ERASED if any(mentions(line, name) for name in names) else line

    def erase(fields: dict[str, Any]) -> dict[str, Any]:
        holder = next((value for value in fields.values() if isinstance(value, str) and value in blanks), None)
        if holder:
            erased = {"name": blanks[holder], "display_name": blanks[holder], "group": "", "member_number": ""}
            fields |= {name: erased[name] for name in erased.keys() & fields}
        if "line" in fields and "text" in fields:
            fields["text"] = erase_line(fields["text"])
        if "skipped" in fields and "warnings" in fields:
            fields["warnings"] = [erase_line(warning) for warning in fields["warnings"]]
        return fields

    rewrite_answers(club, [*blanks, '"skipped":'], erase)


def _empty_write_ahead_log() -> None:
    """SQLite's log holds old pages until they are written over. A long reader, such as a backup, is not waited for."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            [patience] = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout = 200")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {patience}")
