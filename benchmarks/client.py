"""An HTTP client that costs little, since it shares the machine with the server."""

import asyncio
import re
import time
import uuid
from typing import Any

import msgspec

from benchmarks.script import PLAYERS


class Client:
    """One kept-alive connection."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, method: str, path: str, headers: str, body: bytes = b"") -> bytes:
        reader, writer = self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        start = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
        writer.write(f"{start}{headers}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        if length := re.search(rb"(?i)content-length: (\d+)", head):
            content = await reader.readexactly(int(length[1]))
        else:
            content = b""
            while chunk := (await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
                content += chunk
        if head[9:10] != b"2":
            raise RuntimeError(f"{method} {path} gave {head[9:12]!r}: {content[:300]!r}")
        return content

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()

    async def post(self, path: str, token: str, body: object) -> float:
        """As a careful client sends it, with an Idempotency-Key. Returns the seconds that it took."""
        headers = (
            f"Authorization: Bearer {token}\r\nIdempotency-Key: {uuid.uuid4()}\r\nContent-Type: application/json\r\n"
        )
        started = time.perf_counter()
        self.answer = await self.request("POST", f"/api/v1{path}", headers, msgspec.json.encode(body))
        return time.perf_counter() - started

    async def new_game(self, token: str, **options: object) -> Any:
        await self.post("/games", token, {"players": PLAYERS, **options})
        return msgspec.json.decode(self.answer)

    async def page(self, path: str, session: str) -> float:
        started = time.perf_counter()
        await self.request("GET", path, f"Cookie: sessionid={session}\r\n")
        return time.perf_counter() - started
