"""Passing news between processes over the Channels layer. While Redis is away, watchers read the log instead.

A process joins one group for all its sockets. It hears its own messages too, which proves that the layer works.
"""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from eventlog import news

logger = logging.getLogger(__name__)

_GROUP = "news"
_PACE_SECONDS = 0.02  # a busy process merges its news
_HEARTBEAT_SECONDS = 0.5
_ECHO_SECONDS = 3
_RETRY_SECONDS = 1

connected = threading.Event()


class _Relay:
    def __init__(self) -> None:
        self._layer = get_channel_layer()
        self._unsent = set[str]()
        self._numbers = count(1)
        self._last_heard: dict[str, int] = {}  # by sender
        self._has_news = asyncio.Event()
        self._echoed = asyncio.Event()

    def post(self, topics: tuple[str, ...]) -> None:
        self._unsent.update(topics)
        self._has_news.set()

    async def run(self) -> None:
        while True:
            try:
                await self._join()
            except* (RedisError, OSError) as errors:
                if connected.is_set():
                    logger.warning("Redis is away, so watchers read the log until it is back: %r", errors.exceptions[0])
            except* Exception:
                logger.exception("The channel layer failed.")
            connected.clear()
            news.wake_here(None)
            with suppress(RedisError, OSError):
                await self._layer.flush()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _join(self) -> None:
        channel = await self._layer.new_channel()
        await self._layer.group_add(_GROUP, channel)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._receive(channel))
            await self._send(channel)
            connected.set()
            news.wake_here(None)  # for what was missed meanwhile
            while True:
                await asyncio.sleep(_PACE_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_news.wait(), _HEARTBEAT_SECONDS)
                await self._send(channel)

    async def _send(self, channel: str) -> None:
        """News that does not come back is kept for the next try."""
        topics, self._unsent = self._unsent, set()
        self._has_news.clear()
        self._echoed.clear()
        message = {"type": "news", "sender": channel, "number": next(self._numbers), "topics": list(topics)}
        try:
            async with asyncio.timeout(_ECHO_SECONDS):
                await self._layer.group_send(_GROUP, message)
                await self._echoed.wait()
        except Exception:
            self._unsent |= topics
            raise

    async def _receive(self, channel: str) -> None:
        while True:
            message = await self._layer.receive(channel)
            if message["sender"] == channel:
                self._echoed.set()
            else:
                self.hear(message)

    def hear(self, message: dict[str, Any]) -> None:
        """The layer subscribes again without a word, so only a gap in the numbers shows that news was lost."""
        follows_on = self._last_heard.get(message["sender"]) == message["number"] - 1
        self._last_heard[message["sender"]] = message["number"]
        news.wake_here(tuple(message["topics"]) if follows_on else None)


@contextmanager
def relaying() -> Iterator[None]:
    """It runs on an event loop of its own, since a Celery worker has none."""
    loop = asyncio.new_event_loop()
    relay = _Relay()

    def post(topics: tuple[str, ...], **signal: Any) -> None:
        loop.call_soon_threadsafe(relay.post, topics)

    threading.Thread(target=loop.run_until_complete, args=[relay.run()], name="relay", daemon=True).start()
    news.announced.connect(post)
    yield
    news.announced.disconnect(post)
