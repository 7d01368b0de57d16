"""Running Django's WSGI handler in a few threads.

A general adapter passes each request between the loop and its thread several times.
With the body already read, once is enough.
"""

import asyncio
import contextvars
import time
from functools import cache, partial
from typing import Any

from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries

from kerflip_api.server.downloads import is_download
from kerflip_api.server.environ import environ_of
from kerflip_api.server.gateway import Answer, Message, Send
from kerflip_api.server.lanes import Lanes
from web.sharing import ARRIVED_AT

_DOWNLOAD_PIECE = 64 * 1024  # a download is sent as it is made, which is also how it learns that its client has left
_SEND_SECONDS = 120  # in case the loop has stopped. A stalled client is dropped long before


def drop_needless_signals() -> None:
    """Each request would pay for them. The server logs no queries, closing its caches does nothing, and a thread's
    connection is seen to as its request ends."""
    request_started.disconnect(reset_queries)
    request_started.disconnect(close_old_connections)
    request_finished.disconnect(close_caches)


def in_threads(wsgi: Any) -> Answer:
    lanes = cache(Lanes)  # at the first request, so that importing this asks the database nothing

    async def answer(scope: Any, body: bytes, send: Send) -> None:
        loop, held = asyncio.get_running_loop(), list[Message]()
        downloading = is_download(scope)
        arrival = {ARRIVED_AT: time.perf_counter()}

        async def flush() -> None:
            for message in held:
                await send(message)
            held.clear()

        def start(status: str, headers: list[tuple[str, str]]) -> None:
            encoded = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
            held.append({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

        def run() -> None:
            response = wsgi(environ_of(scope, body) | arrival, start)
            content = bytearray()
            try:
                for chunk in response:
                    content += chunk
                    if downloading and len(content) > _DOWNLOAD_PIECE:
                        held.append({"type": "http.response.body", "body": bytes(content), "more_body": True})
                        asyncio.run_coroutine_threadsafe(flush(), loop).result(_SEND_SECONDS)
                        content.clear()
                held.append({"type": "http.response.body", "body": bytes(content)})
            finally:
                response.close()

        cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
        lane = lanes().downloads if downloading else lanes().lane_for(scope["method"], scope["path"], cookies)
        await lane.run(partial(contextvars.copy_context().run, run))
        await flush()

    return answer
