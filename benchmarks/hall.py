"""A full hall: each table sends a command a second, with its watchers, four desks, and online clocks running."""

import asyncio
import gc
import random
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count, pairwise
from pathlib import Path
from statistics import median
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.client import Client
from benchmarks.report import ms, p99, row
from benchmarks.script import whole_game
from benchmarks.setups import Setup, megabytes, processor_seconds

DESKS, ONLINE_GAMES = 4, 8
_SECOND_CLOCKS = {"drop_seconds": 1, "idle_seconds": 1, "timer_seconds": 1, "challenge_seconds": 1}


@dataclass(frozen=True)
class Size:
    tables: int
    watchers: int
    seconds: int


TINY = Size(2, 4, 3)


class _Seq(msgspec.Struct):
    seq: int


class _Frame(msgspec.Struct):
    events: list[_Seq]


class Hall:
    """With two web processes, a table's watchers are spread over both."""

    def __init__(self, servers: list[Any], size: Size) -> None:
        self.servers, self.size, self.luck = servers, size, random.Random(1)
        self.club = servers[0].new_club()
        self.referee, self.session = self.club.tokens["referee"], self.club.signed_in("Ravi").cookies["sessionid"]
        self.delays: list[float] = []
        self.lateness: list[float] = []
        self.megabytes: list[float] = []
        self.core_share = 0.0
        self.seated, self.end = asyncio.Barrier(size.tables + 1), float("inf")

    def _port(self, number: int) -> int:
        return int(self.servers[number % len(self.servers)].port)

    async def _socket(self, stack: AsyncExitStack, port: int, path: str, token: str) -> ClientConnection:
        socket = await stack.enter_async_context(
            connect(f"ws://127.0.0.1:{port}{path}", proxy=None, ping_interval=None, open_timeout=60)
        )
        await socket.send(msgspec.json.encode({"token": token}).decode())
        await socket.recv()
        return socket

    async def _hear(self, socket: ClientConnection, after: int, version: int) -> None:
        """Raises unless every event comes, once and in order."""
        heard: list[int] = []
        while len(heard) < version - after:
            heard += [each.seq for each in msgspec.json.decode(await socket.recv(decode=False), type=_Frame).events]
        if heard != list(range(after + 1, version + 1)):
            raise RuntimeError(f"A watcher heard {heard} after event {after}.")

    async def _table(self, number: int) -> None:
        client, script = Client(self._port(number)), whole_game()
        watchers = len(range(number, self.size.watchers, self.size.tables))
        for played in count():
            game, begun = await client.new_game(self.referee), 1 if played else self.luck.randrange(1, len(script) - 20)
            path, token, sockets = f"/games/{game['id']}", game["tokens"]["table"], []
            for step in script[:begun]:  # the first games are each at another point
                await client.post(f"{path}/{step.name}", self.referee, step.body)
            async with AsyncExitStack() as stack:
                for at in range(watchers):
                    sockets.append(
                        await self._socket(
                            stack, self._port(at), f"/ws/v1{path}?after={script[begun - 1].version}", token
                        )
                    )
                if not played:
                    await self.seated.wait()
                due = time.monotonic() + self.luck.random()
                for before, step in pairwise(script[begun - 1 :]):
                    await asyncio.sleep(due - time.monotonic())
                    due, sent = due + 1, time.monotonic()
                    if sent > self.end:
                        await asyncio.sleep(2)  # leaving must not slow the last calls of the other tables
                        return
                    posted = asyncio.create_task(
                        client.post(f"{path}/{step.name}", self.referee if step.by_referee else token, step.body)
                    )
                    async with asyncio.timeout(15):
                        for socket in sockets:
                            await self._hear(socket, before.version, step.version)
                    if step.name == "calls":
                        self.delays.append(time.monotonic() - sent)
                    await posted

    async def _desk(self, number: int) -> None:
        """As the page does: fetch the desk again on each piece of news."""
        async with AsyncExitStack() as stack:
            client, socket = (
                Client(self._port(number)),
                await self._socket(stack, self._port(number), "/ws/v1/news", self.referee),
            )
            while time.monotonic() < self.end:
                with suppress(TimeoutError):
                    await asyncio.wait_for(socket.recv(), 1)
                    await client.page("/desk", self.session)

    async def _online_game(self, number: int) -> None:
        """Nobody plays, and every clock is one second. So each command is due a second after the one before."""
        client = Client(self._port(number))
        await asyncio.sleep(self.luck.random())
        while time.monotonic() < self.end:
            game = await client.new_game(self.referee, mode="online", rules=_SECOND_CLOCKS)
            await asyncio.sleep(min(23, self.end - time.monotonic()))
            log = await client.request(
                "GET", f"/api/v1/games/{game['id']}/events", f"Authorization: Bearer {self.referee}\r\n"
            )
            times = {
                each["command"]: datetime.fromisoformat(each["at"]) for each in msgspec.json.decode(log)["results"]
            }
            self.lateness += [(second - first).total_seconds() - 1 for first, second in pairwise(times.values())]

    async def _weigh(self) -> None:
        pid = self.servers[0].process.pid
        started, spent = time.monotonic(), processor_seconds(pid)
        while time.monotonic() < self.end:
            self.megabytes.append(megabytes(pid, "VmRSS"))
            await asyncio.sleep(1)
        self.core_share = (processor_seconds(pid) - spent) / (time.monotonic() - started)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for number in range(self.size.tables):
                tasks.create_task(self._table(number))
            await self.seated.wait()
            gc.freeze()  # this process's own pauses are not the server's
            self.end = time.monotonic() + self.size.seconds
            for work in (self._weigh(), *map(self._desk, range(DESKS)), *map(self._online_game, range(ONLINE_GAMES))):
                tasks.create_task(work)


def measure(setup: Setup, folder: Path, size: Size) -> None:
    """The servers have their usual rate limits, and every request comes from one address."""
    with setup.running(folder) as servers:
        full = Hall(servers, size)
        alone = Hall(
            servers,
            replace(size, tables=1, watchers=-(-size.watchers // size.tables), seconds=min(size.seconds, 120) + 4),
        )
        for hall in (alone, full):
            asyncio.run(hall.run())
    busy, quiet = p99(full.delays), p99(alone.delays)
    what = f"A call to its last watcher, p99 of {len(full.delays):,} against {len(alone.delays)} at one table"
    row(what, setup.name, ms(busy), ms(quiet), busy / quiet, "at most 5; about 100 ms")
    usual, usual_alone = median(full.delays), median(alone.delays)
    row("The same, median", setup.name, ms(usual), ms(usual_alone), usual / usual_alone)
    row(
        f"Lateness of deadlines, p99 of {len(full.lateness):,}",
        setup.name,
        ms(p99(full.lateness)),
        target="about 100 ms",
    )
    row("A web process's share of a core", setup.name, f"{full.core_share:.0%}")
    weights = ", ".join(f"{full.megabytes[(len(full.megabytes) - 1) * part // 4]:.0f}" for part in (1, 2, 3, 4))
    row(
        f"A web process's memory at each quarter of {size.seconds} s",
        setup.name,
        f"{weights} MB",
        target="under 300 MB, level",
    )
