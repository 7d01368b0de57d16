"""What HTTP needs on the event loop, so that a slow or waiting client never holds one of Django's threads."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from eventlog import news
from web.api.endpoints import WAIT_HEADER
from web.limits import LARGEST_UPLOAD, largest_body

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]
Answer = Callable[[Message, bytes, Send], Awaitable[None]]  # takes the request's scope and its whole body

_WAIT = WAIT_HEADER.lower().encode()
_RECHECK_SECONDS = 5  # news is only a hint, and another process may have written without any
_MOST_READ = 2 * LARGEST_UPLOAD  # a client that is still sending may miss a refusal, so some more is read and dropped
_stopping = threading.Event()


def _with_length(scope: Message, length: int) -> Message:
    kept = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
    return scope | {"headers": [*kept, (b"content-length", b"%d" % length)]}


def whole_body(answer: Answer) -> App:
    """Read the body before Django sees the request. Of one over the limit it gets only the length, and refuses that."""

    async def gateway(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        limit = largest_body(headers.get(b"content-type", b"").decode("latin-1"))
        declared = int(headers.get(b"content-length", 0))
        if declared > limit and (b"expect" in headers or declared > _MOST_READ):
            return await answer(scope, b"", send)
        chunks = []
        size = 0
        while size <= _MOST_READ:
            message = await receive()
            if message["type"] != "http.request":
                return None
            size += len(message["body"])
            if size <= limit:
                chunks.append(message["body"])
            if not message.get("more_body"):
                break
        scope = _with_length(scope, size)
        if size > limit:
            return await answer(scope, b"", send)
        if scope["method"] == "GET" and b"wait" in scope["query_string"]:
            return await _long_poll(answer, scope, send, gone=receive)
        return await answer(scope, b"".join(chunks), send)

    return gateway


def end_long_polls() -> None:
    """For a server that is stopping: each answers as if its time were up."""
    _stopping.set()
    news.wake_here(None)


async def _long_poll(answer: Answer, scope: Message, send: Send, gone: Receive) -> None:
    """While the view answers that it has nothing yet, ask it again on each piece of news."""
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    async def ask() -> bytes | None:
        messages.clear()
        await answer(scope, b"", keep)
        headers = messages[0]["headers"]
        messages[0]["headers"] = [each for each in headers if each[0] != _WAIT]
        return dict(headers).get(_WAIT)

    if wait := await ask():
        seconds, *topics = wait.decode().split()
        loop = asyncio.get_running_loop()
        end, hung_up = loop.time() + float(seconds), asyncio.ensure_future(gone())
        with news.listening(*topics) as listener:
            while await ask() and loop.time() < end and not hung_up.done() and not _stopping.is_set():
                await listener.wait(min(end - loop.time(), _RECHECK_SECONDS))
        hung_up.cancel()
    for message in messages:
        await send(message)
