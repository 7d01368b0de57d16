"""Carrying news between processes through Redis. It is only a hint: while Redis is away, watchers read the log."""

import logging
import queue
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from eventlog import news

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5
_CHANNEL = f"kerflip-news-{settings.INSTALLATION}"
_ORIGIN = uuid.uuid4().hex
_outbox: queue.Queue[tuple[str, ...]] = queue.Queue(10_000)
connected = threading.Event()


def _redis() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL,
        socket_connect_timeout=2,
        socket_timeout=5,
        health_check_interval=5,
        retry=Retry(NoBackoff(), 0),
        decode_responses=True,
    )


def _post(topics: tuple[str, ...]) -> None:
    with suppress(queue.Full):
        _outbox.put_nowait(topics)


def _publish() -> None:
    """While Redis is away, or no other process listens, news is kept, merged, and sent twice a second."""
    client, unsent = _redis(), set[str]()
    while True:
        if not unsent:
            unsent.update(_outbox.get())
        while not _outbox.empty():
            unsent.update(_outbox.get())
        try:
            listeners = client.publish(_CHANNEL, " ".join([_ORIGIN, *unsent]))
            unsent.clear()
        except redis.RedisError:
            listeners = 0
        own_listeners = 1 if connected.is_set() else 0
        if listeners <= own_listeners:
            time.sleep(_RETRY_SECONDS)


def _listen(stopped: threading.Event) -> None:
    while not stopped.is_set():
        try:
            with _redis().pubsub() as subscription:
                subscription.subscribe(_CHANNEL)
                while not stopped.is_set():
                    message = subscription.get_message(timeout=1) or {"type": "none"}
                    if message["type"] == "subscribe":
                        connected.set()
                        news.wake_here(None)
                    elif message["type"] == "message" and not message["data"].startswith(_ORIGIN):
                        news.wake_here(tuple(message["data"].split()[1:]))
        except redis.RedisError as error:
            if connected.is_set():
                logger.warning("Redis is away, so watchers read the log until it is back: %s", error)
            connected.clear()
            news.wake_here(None)
            stopped.wait(2 * _RETRY_SECONDS)


def start_publishing() -> None:
    news.relays.append(_post)
    threading.Thread(target=_publish, name="news-out", daemon=True).start()


@contextmanager
def relaying() -> Iterator[None]:
    stopped = threading.Event()
    start_publishing()
    threading.Thread(target=_listen, args=[stopped], name="news-in", daemon=True).start()
    yield
    stopped.set()
