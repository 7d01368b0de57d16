"""Making a request that is sent twice count once."""

import hashlib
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
        values = [name, club, digest, zlib.compress(answer, 1), connection.ops.adapt_datetimefield_value(now())]
        cursor.execute(
            'INSERT INTO eventlog_receipt ("key", club, request, answer, at) VALUES (%s, %s, %s, %s, %s)', values
        )
        return answer, False


def redact(club: int, text: str, blank: str) -> None:
    """Replace a name in the club's kept answers. Call it inside `writing`."""
    old, new = (b'"name":' + msgspec.json.encode(each) for each in (text, blank))
    for key, packed in Receipt.objects.filter(club=club).values_list("key", "answer").iterator():
        if old in (answer := zlib.decompress(packed)):
            Receipt.objects.filter(pk=key).update(answer=zlib.compress(answer.replace(old, new), 1))


def forget_old_receipts() -> None:
    Receipt.objects.filter(at__lt=now() - KEPT_FOR).delete()
