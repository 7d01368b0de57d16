"""Noticing that a client has left, for a GET that waits or takes long."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from kerflip_api.server.gateway import Message, Receive


@contextmanager
def departure(receive: Receive) -> Iterator[asyncio.Task[None]]:
    """A task that ends when the client leaves. It drops any body, so give the application `no_body()`."""

    async def wait() -> None:
        while (await receive())["type"] == "http.request":
            pass

    task = asyncio.create_task(wait())
    try:
        yield task
    finally:
        task.cancel()


def no_body() -> Receive:
    messages = asyncio.Queue[Message]()
    messages.put_nowait({"type": "http.request", "body": b""})
    return messages.get
