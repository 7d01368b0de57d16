"""The base of every WebSocket: proving who is there, then pushing frames until either side stops."""

import asyncio
import logging
import random
import time
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from msgspec import Struct

from clubs.callers import Caller, caller_of_token
from eventlog import news, store
from eventlog.facts import stamp
from eventlog.refusals import Refusal, TooMany, Unauthenticated
from web.limits import MOST_SOCKETS
from web.parsing import read_json
from web.permissions import READ_CLUB
from web.problems import problem_body
from web.sessions import caller_of_scope

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 20
GREETING_SECONDS = 10
STALLED_SECONDS = 10
_PACE_SECONDS = 0.25  # a page fetches itself again on each frame

_open = Counter[str]()


@contextmanager
def _counted(caller: Caller) -> Iterator[None]:
    if _open[caller.credential] >= MOST_SOCKETS:
        raise TooMany("too_many_sockets", f"A token may hold {MOST_SOCKETS} sockets open.")
    _open[caller.credential] += 1
    try:
        yield
    finally:
        _open[caller.credential] -= 1
        if not _open[caller.credential]:
            del _open[caller.credential]


def _later() -> float:
    return time.monotonic() + random.uniform(60, 100)  # spread, so that a hall's sockets do not all ask at once


class Greeting(Struct):
    """The first frame. A signed-in page of this server sends no token."""

    token: str | None = None


class WatchingSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A refusal is sent as a problem frame, and closes the socket with 4000 plus its HTTP status."""

    channel_layer_alias = None  # a process hears the layer once, for all its sockets
    caller: Caller
    _token: str | None
    _recheck_at: float
    _pushed_at: float

    def check_access(self, caller: Caller) -> None:
        """Refuse a caller who may not watch this. It runs off the event loop, and may use the database."""
        raise NotImplementedError

    async def watch(self) -> None:
        """Push frames for ever."""
        raise NotImplementedError

    async def push(self, frame: str) -> None:
        """A watcher that has stopped reading is dropped."""
        async with asyncio.timeout(STALLED_SECONDS):
            await self.send(text_data=frame)
        self._pushed_at = time.monotonic()

    @property
    def seconds_to_heartbeat(self) -> float:
        return self._pushed_at + HEARTBEAT_SECONDS - time.monotonic()

    async def recheck_if_due(self, topics: Container[str]) -> None:
        """On news of lost access; and now and then, since a token can expire or a session end with no news."""
        if news.access_topic(self.caller.club) in topics or time.monotonic() >= self._recheck_at:
            await self._admit()

    async def _admit(self) -> None:
        self._recheck_at = _later()
        self.caller = await database_sync_to_async(self._allowed_caller)()

    def _allowed_caller(self) -> Caller:
        caller = caller_of_token(self._token) if self._token else self._signed_in()
        self.check_access(caller)
        return caller

    async def connect(self) -> None:
        await self.accept()
        self._greeting: asyncio.Future[str | bytes] = asyncio.get_running_loop().create_future()
        self._task = asyncio.create_task(self._run())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._greeting.done():
            self._greeting.set_result(text_data or bytes_data or "")

    async def disconnect(self, code: int) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        try:
            self._token = read_json(await asyncio.wait_for(self._greeting, GREETING_SECONDS), Greeting).token
            await self._admit()
            with _counted(self.caller):
                await self.watch()
        except Refusal as refusal:
            problem = problem_body(refusal.status, refusal.code, refusal.detail, **refusal.extra)
            await self.send(text_data=problem.decode())
            await self.close(4000 + refusal.status)
        except TimeoutError:
            await self.close(4408)
        except OSError:
            pass  # the other side has gone
        except DatabaseError:
            await self.close(4503)
        except Exception:
            logger.exception("A socket failed.")
            await self.close(4503)

    def _signed_in(self) -> Caller:
        """Browsers send cookies across sites, so a session counts only from one of this server's own pages."""
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        is_own_page = urlsplit(headers.get("origin", "")).netloc == headers.get("host")
        if is_own_page and (caller := caller_of_scope(self.scope)):
            return caller
        raise Unauthenticated("no_token", 'Send {"token": "…"} as the first frame.')


class NewsSocket(WatchingSocket):
    """`/ws/v1/news`, for the staff's pages: says only that something has changed.

    Urgent news goes at once, unless a frame has only just gone. With `?all`, the rest goes about once a second.
    """

    def check_access(self, caller: Caller) -> None:
        READ_CLUB.check(caller)

    async def watch(self) -> None:
        club = self.caller.club
        urgent, access = news.urgent_topic(club), news.access_topic(club)
        wanted = news.club_topic(club) if self.scope["query_string"] == b"all" else urgent
        with news.listening(wanted, access) as any_news, news.listening(urgent) as urgent_news:
            while True:
                await self.push(f'{{"now": "{stamp(store.now())}"}}')
                await asyncio.sleep(_PACE_SECONDS)
                await urgent_news.wait(0 if wanted == urgent else 1)
                await self.recheck_if_due(await any_news.wait(HEARTBEAT_SECONDS))
