"""Reading a request on the event loop, so that a slow client never holds one of Django's threads."""

from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import IO, Any

from web.limits import LARGEST_UPLOAD, largest_body

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]
Answer = Callable[[Message, IO[bytes], Send], Awaitable[None]]  # takes the request's scope and its whole body

_MOST_READ = 2 * LARGEST_UPLOAD  # a client that is still sending may miss a refusal, so some more is read and dropped


def with_length(scope: Message, length: int) -> Message:
    kept = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
    return scope | {"headers": [*kept, (b"content-length", b"%d" % length)]}


def whole_body(answer: Answer) -> App:
    """Read the body before Django sees the request. Of one over the limit it gets only the length, and refuses that."""

    async def gateway(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        limit = largest_body(headers.get(b"content-type", b"").decode("latin-1"))
        declared = int(headers.get(b"content-length", 0))
        if declared > limit and (b"expect" in headers or declared > _MOST_READ):
            return await answer(scope, BytesIO(), send)
        chunks = []
        size = 0
        while size <= _MOST_READ:
            message = await receive()
            if message["type"] != "http.request":
                return None
            size += len(message["body"])
            if max(size, declared) <= limit:
                chunks.append(message["body"])
            if not message.get("more_body"):
                break
        scope = with_length(scope, size)
        if size > limit:
            return await answer(scope, BytesIO(), send)
        return await answer(scope, BytesIO(b"".join(chunks)), send)

    return gateway
