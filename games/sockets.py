"""`/ws/v1/games/{id}?after=N`: the events after N, then live ones."""

import asyncio
from collections.abc import Callable
from typing import Annotated
from urllib.parse import parse_qsl

import msgspec

from clubs.api.parsing import convert
from clubs.callers import Caller
from clubs.sockets import HEARTBEAT_SECONDS, WatchingSocket, in_thread
from eventlog import news, store
from eventlog.chain import Record
from eventlog.facts import Actor, stamp
from eventlog.rows import by_key
from games.documents import GameDocument, as_audience, game_document
from games.loading import find_row, load
from games.models import GameRow


class Frame(msgspec.Struct):
    """`game` is the state after `events`. A frame with no events is a heartbeat. `now` is the server's clock."""

    events: list[Record]
    game: GameDocument
    now: str


class _Query(msgspec.Struct):
    after: Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)] = 0


Audience = tuple[Actor, int]  # whose `actions`, and the last event that they have
Built = dict[Audience, tuple[str, int]]
_gathering: dict[str, tuple[set[Audience], asyncio.Task[Built]]] = {}


def _build(game_id: str, audiences: set[Audience]) -> Built:
    row = by_key(GameRow, game_id)
    assert row is not None
    loaded = load(row, fresh=True)
    version, now = loaded.game.version, stamp(store.now())
    records = store.read(game_id, min(after for _, after in audiences))
    documents = {actor: game_document(loaded, actor) for actor in {actor for actor, _ in audiences}}
    built = {}
    for actor, after in audiences:
        frame = Frame([record for record in records if after < record.seq <= version], documents[actor], now)
        built[actor, after] = msgspec.json.encode(frame).decode(), version
    return built


async def _frame_for(game_id: str, actor: Actor, after: int) -> tuple[str, int]:
    """All the watchers that one piece of news woke share one read, and those who are alike share one frame."""

    async def gather() -> Built:
        await asyncio.sleep(0)
        return await in_thread(_build, game_id, _gathering.pop(game_id)[0])

    if game_id not in _gathering:
        _gathering[game_id] = set(), asyncio.create_task(gather())
    audiences, task = _gathering[game_id]
    audience = as_audience(actor), after
    audiences.add(audience)
    return (await asyncio.shield(task))[audience]


class GameSocket(WatchingSocket):
    async def watch(self, caller: Caller, identify: Callable[[], Caller]) -> None:
        game_id = self.scope["url_route"]["kwargs"]["game"]
        after = convert(dict(parse_qsl(self.scope["query_string"].decode("latin-1"))), _Query, strict=False).after

        def admit() -> Caller:
            caller = identify()
            find_row(caller, game_id)
            return caller

        await in_thread(find_row, caller, game_id)
        with news.listening(game_id, news.access_topic(caller.club)) as listener:
            while True:
                frame, after = await _frame_for(game_id, caller.actor, after)
                await self.push(frame)
                if self.recheck_due(await listener.wait(HEARTBEAT_SECONDS), caller):
                    caller = await in_thread(admit)
