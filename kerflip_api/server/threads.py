"""Django's WSGI handler in two thread pools, so that a game's commands never queue behind pages."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, nullcontext
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from django.db import connection

from kerflip_api.server.departures import no_body
from kerflip_api.server.downloads import CLIENT_LEFT, PUBLIC_PATHS, is_download
from kerflip_api.server.gateway import Answer, App, Message, Send

_GAME_THREADS = {"sqlite": 4, "postgresql": 16}  # SQLite has one writer, and PostgreSQL one for each club
_OTHER_THREADS = 8  # downloads and the public together can take five
_PUBLIC_AT_ONCE = 2  # so that a roomful of phones is never a queue in front of the staff
_CHUNK_BYTES = 64 * 1024
_BODY = "kerflip.body"


def _pool(wsgi: Any, threads: int) -> App:
    def application(environ: Any, start_response: Any) -> Iterator[bytes]:
        """Each chunk costs a trip to the event loop, so small ones are joined."""
        scope = environ["asgi.scope"]
        environ["wsgi.input"] = scope[_BODY]
        client_left = scope.get(CLIENT_LEFT)
        chunk = bytearray()
        with closing(wsgi(environ, start_response)) as response:
            for part in response:
                if client_left and client_left():
                    return
                chunk += part
                if len(chunk) >= _CHUNK_BYTES:
                    yield bytes(chunk)
                    chunk.clear()
        yield bytes(chunk)

    pool: Any = WSGIMiddleware(application, workers=threads)
    return pool  # type: ignore[no-any-return]


def _without_underscores(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """In WSGI such a header would pass for the same name with hyphens, which a proxy may have checked."""
    return [(name, value) for name, value in headers if b"_" not in name]


def in_threads(wsgi: Any) -> Answer:
    """Only a download is streamed. Any other response is buffered, so that a slow reader holds no thread."""
    games = _pool(wsgi, _GAME_THREADS[connection.vendor])
    others = _pool(wsgi, _OTHER_THREADS)
    public_turns = asyncio.Semaphore(_PUBLIC_AT_ONCE)

    async def answer(scope: Message, body: IO[bytes], send: Send) -> None:
        scope = scope | {_BODY: body, "headers": _without_underscores(scope["headers"])}
        if is_download(scope):
            await others(scope, no_body(), send)
            return
        response: list[Message] = []

        async def keep(message: Message) -> None:
            response.append(message)

        pool = games if scope["path"].startswith("/api/v1/games") else others
        async with public_turns if scope["path"].startswith(PUBLIC_PATHS) else nullcontext():
            await pool(scope, no_body(), keep)
        for message in response:
            await send(message)

    return answer
