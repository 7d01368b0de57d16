"""Making a request that is sent twice count once."""

import hashlib
import json
import zlib
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db import connection

from eventlog.models import Receipt
from eventlog.refusals import BadValue
from eventlog.store import now, writing

KEPT_FOR = timedelta(days=30)


def once(club: int, caller: str, key: str, request: bytes, do: Callable[[], bytes]) -> tuple[bytes, bool]:
    """Return the answer, and whether it is a repeat. Only a success is kept, in the transaction that made it."""
    name = hashlib.sha256(f"{club}\n{caller}\n{key}".encode()).hexdigest()
    digest = hashlib.sha256(request).hexdigest()
    with writing(club), connection.cursor() as cursor:
        cursor.execute('SELECT request, answer FROM eventlog_receipt WHERE "key" = %s', [name])
        if kept := cursor.fetchone():
            if kept[0] != digest:
                raise BadValue("idempotency_key_reused", "That Idempotency-Key was used for another request.")
            return zlib.decompress(kept[1]), True
        answer = do()
        at, insert = (
            connection.ops.adapt_datetimefield_value(now()),
            'eventlog_receipt ("key", club, request, answer, at)',
        )
        cursor.execute(
            f"INSERT INTO {insert} VALUES (%s, %s, %s, %s, %s)", (name, club, digest, zlib.compress(answer, 1), at)
        )
        return answer, False


def redact(club: int, key: str, blanks: dict[str, str]) -> None:
    """In the club's kept answers, blank these fields of each object that holds the id. Call it inside `writing`."""

    def blank(fields: dict[str, object]) -> dict[str, object]:
        return fields | {name: blanks[name] for name in blanks.keys() & fields} if key in fields.values() else fields

    for receipt, packed in Receipt.objects.filter(club=club).values_list("key", "answer").iterator():
        if key.encode() in (answer := zlib.decompress(packed)) and answer.startswith(b"{"):
            redacted = msgspec.json.encode(json.loads(answer, object_hook=blank))
            Receipt.objects.filter(pk=receipt).update(answer=zlib.compress(redacted, 1))


def forget_old_receipts() -> None:
    Receipt.objects.filter(at__lt=now() - KEPT_FOR).delete()
