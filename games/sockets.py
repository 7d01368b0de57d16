"""`/ws/v1/games/{id}?after=N`: the events after N, then live ones."""

import asyncio
from functools import lru_cache
from typing import Annotated
from urllib.parse import parse_qsl

import msgspec
from channels.db import database_sync_to_async

from clubs.callers import Caller
from clubs.restoring import RESTORED_TOPIC
from eventlog import news, store
from eventlog.chain import Record
from eventlog.facts import Actor, stamp
from eventlog.marks import Mark, check_stream_mark
from games.models import GameRow
from games.selectors.documents import GameDocument, as_audience, game_document
from games.selectors.loading import find_row, load
from games.selectors.outcomes import document_after
from games.services.changes import Change
from web.parsing import convert
from web.sockets import WatchingSocket


class Frame(msgspec.Struct):
    """`game` is the state after `events`. A frame with no events is a heartbeat. `now` is the server's clock.

    To connect again, send the game's `version` as `after`, with `history`.
    """

    events: list[Record]
    game: GameDocument
    now: str
    history: str


class _Query(msgspec.Struct):
    after: Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)] = 0
    history: Mark | None = None


_SERVICE_RESTART = 1012

Audience = tuple[Actor, int]  # whose `actions`, and the last event that they have
Built = dict[Audience, tuple[str, int]]
_gathering: dict[str, tuple[set[Audience], asyncio.Task[Built]]] = {}


def _frame(records: list[Record], document: GameDocument, head: str) -> tuple[str, int]:
    return msgspec.json.encode(Frame(records, document, stamp(store.now()), head)).decode(), document.version


def _read(game_id: str, audiences: set[Audience]) -> Built:
    row = GameRow.objects.filter(pk=game_id).first()
    assert row is not None
    loaded = load(row, row_is_current=True)
    records = store.read(game_id, min(after for _, after in audiences))
    documents = {actor: game_document(loaded, actor) for actor in {actor for actor, _ in audiences}}
    records = [each for each in records if each.seq <= loaded.game.version]
    return {
        (actor, after): _frame([each for each in records if each.seq > after], documents[actor], loaded.head)
        for actor, after in audiences
    }


async def _frame_from_log(game_id: str, audience: Audience) -> tuple[str, int]:
    """All the watchers that one piece of news woke share one read, and those who are alike share one frame."""

    async def gather() -> Built:
        await asyncio.sleep(0)
        audiences, _ = _gathering.pop(game_id)
        built: Built = await database_sync_to_async(_read)(game_id, audiences)
        return built

    if game_id not in _gathering:
        _gathering[game_id] = set(), asyncio.create_task(gather())
    audiences, task = _gathering[game_id]
    audiences.add(audience)
    return (await asyncio.shield(task))[audience]


@lru_cache(maxsize=16)
def _frame_from_change(change: Change, actor: Actor) -> tuple[str, int]:
    return _frame(change.records, document_after(change, actor), change.after.head)


class GameSocket(WatchingSocket):
    _audience: Actor
    _after: int  # the last event that the watcher has

    @property
    def _game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["game"])

    def check_access(self, caller: Caller) -> None:
        find_row(caller, self._game_id)
        self._audience = as_audience(caller.actor)

    async def watch(self) -> None:
        game_id = self._game_id
        query = convert(dict(parse_qsl(self.scope["query_string"].decode("latin-1"))), _Query, strict=False)
        self._after = query.after
        if query.history:
            await database_sync_to_async(check_stream_mark)(game_id, query.after, query.history)
        with news.listening(game_id, news.access_topic(self.caller.club), RESTORED_TOPIC) as listener:
            await self._push_latest(None)
            while True:
                payloads = await listener.wait(self.seconds_to_heartbeat)
                if payloads.get(RESTORED_TOPIC):  # the watcher connects again, and is told if its history is lost
                    await self.close(_SERVICE_RESTART)
                    return
                await self.recheck_if_due(payloads)
                if payloads or self.seconds_to_heartbeat <= 0:
                    await self._push_latest(payloads.get(game_id))

    async def _push_latest(self, payload: object) -> None:
        if isinstance(payload, Change) and payload.before.version == self._after:
            frame, self._after = _frame_from_change(payload, self._audience)
        else:
            frame, self._after = await _frame_from_log(self._game_id, (self._audience, self._after))
        await self.push(frame)
