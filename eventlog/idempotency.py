"""Idempotency keys: a repeated request gets the first response again."""

import hashlib
import json
import zlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import msgspec
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import Http404

from eventlog import sql
from eventlog.models import Receipt
from eventlog.refusals import BadValue, Refusal
from eventlog.store import now, one_transaction, writing

KEPT_FOR = timedelta(days=30)
_AT_ONCE = 200


@dataclass(frozen=True)
class Answer:
    content: bytes
    headers: dict[str, str]
    is_repeat: bool = False


class _AlreadyAnswered(Exception):
    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def _packed(answer: bytes) -> bytes:
    """Answers are a few KB, and setting up zlib's usual tables would take longer than packing one."""
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    return packer.compress(answer) + packer.flush()


class KeyedRequest:
    """A request that carries a key. Only a success is kept, in the transaction that made it."""

    def __init__(self, club: int, caller: str, key: str, content: bytes) -> None:
        self._club = club
        self._name = hashlib.sha256(f"{club}\n{caller}\n{key}".encode()).hexdigest()
        self._digest = hashlib.sha256(content).hexdigest()

    def answer_once(self, act: Callable[[], Answer], undoable: bool = False) -> Answer:
        """Act, unless this request has been answered before. The lock is not taken until `act` first writes.

        An act is `undoable` if it changes nothing but the database. That saves a look for the receipt: a repeat acts
        again, is stopped by the receipt's primary key, and is rolled back.
        """
        try:
            with one_transaction(self._club, once_locked=None if undoable else self._stop_if_answered):
                answer = act()
                self._keep(answer)
                return answer
        except _AlreadyAnswered as repeat:
            return repeat.answer
        except (Refusal, Http404, IntegrityError):  # perhaps only because the first sending did its work
            if earlier := self.earlier_answer():
                return earlier
            raise

    def earlier_answer(self) -> Answer | None:
        receipt = Receipt.objects.filter(pk=self._name).first()
        if receipt is None:
            return None
        if receipt.request != self._digest:
            raise BadValue("idempotency_key_reused", "That Idempotency-Key was used for another request.")
        return Answer(zlib.decompress(receipt.answer), json.loads(receipt.headers), is_repeat=True)

    def _stop_if_answered(self) -> None:
        if earlier := self.earlier_answer():
            raise _AlreadyAnswered(earlier)

    def _keep(self, answer: Answer) -> None:
        content = _packed(answer.content)
        headers = msgspec.json.encode(answer.headers).decode()
        receipt = Receipt(
            key=self._name, club=self._club, request=self._digest, answer=content, headers=headers, at=now()
        )
        with writing(self._club):
            sql.insert(receipt)


def rewritten_answers(
    receipts: QuerySet[Receipt],
    is_affected: Callable[[bytes], bool],
    rewrite: Callable[[dict[str, Any]], dict[str, Any]],
) -> dict[str, Receipt]:
    """Those that `rewrite` changes, when it is given every object in them. Nothing is saved, so it needs no lock."""
    changed = {}
    keys = list(receipts.values_list("key", flat=True))
    for start in range(0, len(keys), _AT_ONCE):
        for receipt in Receipt.objects.filter(pk__in=keys[start : start + _AT_ONCE]):
            answer = zlib.decompress(receipt.answer)
            if answer.startswith(b"{") and is_affected(answer):
                rewritten = json.loads(answer, object_hook=rewrite)
                if rewritten != json.loads(answer):
                    receipt.answer = _packed(msgspec.json.encode(rewritten))
                    changed[receipt.key] = receipt
    return changed


def save_answers(receipts: Collection[Receipt]) -> None:
    Receipt.objects.bulk_create(
        receipts, _AT_ONCE, update_conflicts=True, update_fields=["answer"], unique_fields=["key"]
    )


def delete_expired_keys() -> None:
    Receipt.objects.filter(at__lt=now() - KEPT_FOR).delete()
