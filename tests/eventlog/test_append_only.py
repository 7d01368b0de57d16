import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from clubs.audit import record
from clubs.events import LinkReplaced
from eventlog.chain import BadEvent
from eventlog.facts import SERVER
from eventlog.streams import rebuild_club, verify_club
from games.models import CaseRow, GameRow, SeatRow

pytestmark = pytest.mark.both_databases
SQLITE = connection.vendor == "sqlite"
COLUMNS = "club, position, stream, seq, command, type, v, at, actor_kind, actor_id, data, prev, hash"
REWRITES = ["UPDATE events SET data = '{}'", "DELETE FROM events"] + (
    [
        "INSERT OR REPLACE INTO events SELECT * FROM events",
        f"REPLACE INTO events ({COLUMNS}) SELECT {COLUMNS.replace('position', 'position + 999')} FROM events",
        f"REPLACE INTO events ({COLUMNS}) SELECT {COLUMNS.replace('seq', 'seq + 999')} FROM events",
    ]
    if SQLITE
    else ["TRUNCATE events", "INSERT INTO events SELECT * FROM events ON CONFLICT (id) DO UPDATE SET data = '{}'"]
)


def sql(statement, *values):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement, values or None)


def drop_triggers():
    for name in ("update", "delete", "replace") if SQLITE else ("change", "truncate"):
        sql(f"DROP TRIGGER events_no_{name}" + ("" if SQLITE else " ON events"))


@pytest.mark.parametrize("statement", REWRITES)
def test_raw_sql_cannot_rewrite_the_log(club, statement):
    with pytest.raises(DatabaseError, match="append-only"):
        sql(statement)


def test_migrating_puts_lost_triggers_back(club):
    drop_triggers()
    call_command("migrate", verbosity=0)
    with pytest.raises(DatabaseError, match="append-only"):
        sql("DELETE FROM events")


@pytest.mark.parametrize(
    "change",
    [
        *("data = replace(data, '40', '41')", "data = replace(data, '}', '')", "at = replace(at, 'T', 't')"),
        *("actor_kind = 'referee'", "type = 'word_scorec'", "v = 2", "command = 6", "prev = hash", "hash = prev"),
    ],
)
def test_verify_names_the_event_that_was_changed(club, change):
    game = club.game().example_round()
    assert verify_club(club.record.pk) > 12
    drop_triggers()
    sql(f"UPDATE events SET {change} WHERE stream = %s AND seq = 7", game.id)
    with pytest.raises(BadEvent) as caught:
        verify_club(club.record.pk)
    assert (caught.value.stream, caught.value.seq) == (game.id, 7)


@pytest.mark.parametrize(("lost", "named"), [("seq = 5", 5), ("seq > 8", 12), ("seq > 0", 12)])
def test_verify_notices_events_that_were_deleted(club, lost, named):
    game = club.game().example_round()
    drop_triggers()
    sql(f"DELETE FROM events WHERE stream = %s AND {lost}", game.id)
    with pytest.raises(BadEvent) as caught:
        verify_club(club.record.pk)
    assert (caught.value.stream, caught.value.seq) == (game.id, named)


def projections():
    return [
        list(GameRow.objects.order_by("number").values()),
        list(SeatRow.objects.order_by("game", "seat").values_list("game", "seat", "player")),
        list(CaseRow.objects.values_list("game", "number", "kind", "seats", "options", "opened_at")),
    ]


def test_rebuild_restores_every_projection(club):
    club.game().example_round().play("endings", reason="Late").play("confirmations")
    disputed = club.game().called().play("challenges", seat=2, target=1)
    before = projections()
    GameRow.objects.all().delete()
    rebuild_club(club.record.pk)
    assert projections() == before
    assert disputed.table.get(disputed.path).status_code == 200


def test_one_command_may_hold_more_events_than_one_statement_can(club):
    before = verify_club(club.record.pk)
    record(club.record.pk, SERVER, *[LinkReplaced("game", None)] * 6000)
    assert verify_club(club.record.pk) == before + 6000
