"""What HTTP needs on the event loop, so that a slow or waiting client never holds one of Django's threads."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from eventlog import news
from web.api.endpoints import WAIT_HEADER
from web.limits import LARGEST_BODY, LARGEST_UPLOAD
from web.parsing import too_large
from web.problems import problem_body

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]
Answer = Callable[[Message, bytes, Send], Awaitable[None]]  # takes the request's scope and its whole body

_WAIT = WAIT_HEADER.lower().encode()
_RECHECK_SECONDS = 5  # news is only a hint, and another process may have written without any


def whole_body(answer: Answer) -> App:
    """Read the body before Django sees the request, and refuse one over the limit."""

    async def gateway(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        limit = LARGEST_UPLOAD if headers.get(b"content-type", b"").startswith(b"multipart/") else LARGEST_BODY
        declared = int(headers.get(b"content-length", 0))
        if declared > limit and (b"expect" in headers or declared > 2 * LARGEST_UPLOAD):
            return await _refuse(send, limit)
        # A client that is still sending may miss the answer, so a body somewhat over the limit is read and dropped.
        chunks, size, more = [], 0, True
        while more and size <= 2 * LARGEST_UPLOAD:
            message = await receive()
            if message["type"] != "http.request":
                return None
            size, more = size + len(message["body"]), message.get("more_body", False)
            if size <= limit:
                chunks.append(message["body"])
        if size > limit:
            return await _refuse(send, limit)
        body = b"".join(chunks)
        kept = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
        scope = scope | {"headers": [*kept, (b"content-length", b"%d" % size)]}

        if scope["method"] == "GET" and b"wait" in scope["query_string"]:
            return await _long_poll(answer, scope, send, gone=receive)
        return await answer(scope, body, send)

    return gateway


async def _refuse(send: Send, limit: int) -> None:
    refusal = too_large(limit)
    await send(
        {"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"application/problem+json")]}
    )
    await send({"type": "http.response.body", "body": problem_body(413, refusal.code, refusal.detail)})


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
        seconds, topic = wait.decode().split()
        loop = asyncio.get_running_loop()
        end, hung_up = loop.time() + float(seconds), asyncio.ensure_future(gone())
        with news.listening(topic) as listener:
            while await ask() and loop.time() < end and not hung_up.done():
                await listener.wait(min(end - loop.time(), _RECHECK_SECONDS))
        hung_up.cancel()
    for message in messages:
        await send(message)
