"""The database's own refusal to change the log."""

from django.db import connections

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
_SQLITE = [
    f"CREATE TRIGGER IF NOT EXISTS events_no_update BEFORE UPDATE ON events {_REFUSE}",
    f"CREATE TRIGGER IF NOT EXISTS events_no_delete BEFORE DELETE ON events {_REFUSE}",
    # INSERT OR REPLACE deletes without firing the delete trigger, unless the connection asks for it.
    f"""CREATE TRIGGER IF NOT EXISTS events_no_replace BEFORE INSERT ON events
        WHEN EXISTS (SELECT 1 FROM events WHERE id = NEW.id)
          OR EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND seq = NEW.seq)
          OR EXISTS (SELECT 1 FROM events WHERE club = NEW.club AND position = NEW.position) {_REFUSE}""",
]
_POSTGRESQL = [
    """CREATE OR REPLACE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS
       $$ BEGIN RAISE EXCEPTION 'events are append-only' USING ERRCODE = 'integrity_constraint_violation'; END $$""",
    """CREATE OR REPLACE TRIGGER events_no_change BEFORE UPDATE OR DELETE ON events
       FOR EACH ROW EXECUTE FUNCTION refuse_event_change()""",
    """CREATE OR REPLACE TRIGGER events_no_truncate BEFORE TRUNCATE ON events
       FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()""",
]


def install_triggers(using: str = "default", **signal: object) -> None:
    connection = connections[using]
    if "events" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in _SQLITE if connection.vendor == "sqlite" else _POSTGRESQL:
                cursor.execute(statement)
