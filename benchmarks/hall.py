"""A full hall: each table sends commands, with its watchers, four desks, and online clocks running."""

import asyncio
import gc
import math
import random
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from statistics import median
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.client import Client
from benchmarks.report import ms, p99, row
from benchmarks.rush import Rush
from benchmarks.script import Step, whole_game
from benchmarks.setups import Setup, megabytes, processor_seconds

DESKS = 4
ONLINE_GAMES = 8
_DESKS_SETTLE = 0.6  # after a ruling, so that a quick table's calls do not meet the desks that it woke
_LONE_PACE = 0.03  # at the hall's own pace, one table would take 20 minutes over 100 calls
_SECOND_CLOCKS = {"drop_seconds": 1, "idle_seconds": 1, "timer_seconds": 1, "challenge_seconds": 1}


@dataclass(frozen=True)
class Size:
    tables: int
    watchers: int
    seconds: int
    pace: float = 5  # the seconds between a table's commands
    calls: int = 100  # the least that a figure is taken from
    entrants: int = 256
    phones: int = 300


TINY = Size(2, 4, 2, pace=0.1, calls=4, entrants=8, phones=3)


class _Seq(msgspec.Struct):
    seq: int


class _Frame(msgspec.Struct):
    events: list[_Seq]


class Hall:
    """With two web processes, a table's watchers are spread over both."""

    def __init__(self, servers: list[Any], size: Size) -> None:
        self.servers = servers
        self.size = size
        self.luck = random.Random(1)
        self.club = servers[0].new_club()
        self.referee = self.club.tokens["referee"]
        self.session = self.club.signed_in("Ravi").cookies["sessionid"]
        self.calm: list[float] = []
        self.rushed: list[float] = []
        self.delays = self.calm  # where calls are being noted now
        self.lateness: list[float] = []
        self.megabytes: list[float] = []
        self.core_share = 0.0
        self.seated = asyncio.Barrier(size.tables + 1)
        self.over = asyncio.Event()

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

    async def _command(self, client: Client, game: Any, step: Step) -> None:
        token = self.referee if step.by_referee else game["tokens"]["table"]
        await client.post(f"/games/{game['id']}/{step.name}", token, step.body)

    async def _play(self, client: Client, game: Any, sockets: list[ClientConnection], script: list[Step]) -> None:
        """From the script's second step, until the game or the run is over."""
        due = time.monotonic() + self.size.pace * self.luck.random()
        for before, step in pairwise(script):
            await asyncio.sleep(due - time.monotonic())
            due += max(self.size.pace, _DESKS_SETTLE) if step.by_referee else self.size.pace
            if self.over.is_set():
                return
            delays = self.delays
            sent = time.monotonic()
            posted = asyncio.create_task(self._command(client, game, step))
            async with asyncio.timeout(30):
                for socket in sockets:
                    await self._hear(socket, before.version, step.version)
            if step.name == "calls":
                delays.append(time.monotonic() - sent)
            await posted

    async def _table(self, number: int) -> None:
        client = Client(self._port(number))
        script = whole_game()
        watchers = len(range(number, self.size.watchers, self.size.tables))
        for played in count():
            game = await client.new_game(self.referee)
            begun = 1 if played else self.luck.randrange(1, len(script) - 20)  # first games are each at another point
            for step in script[:begun]:
                await self._command(client, game, step)
            path = f"/ws/v1/games/{game['id']}?after={script[begun - 1].version}"
            async with AsyncExitStack() as stack:
                token = game["tokens"]["table"]
                sockets = [await self._socket(stack, self._port(at), path, token) for at in range(watchers)]
                if not played:
                    await self.seated.wait()
                await self._play(client, game, sockets, script[begun - 1 :])
                if self.over.is_set():
                    await asyncio.sleep(self.size.pace)  # leaving must not slow the last calls of the other tables
                    return

    async def _desk(self, number: int) -> None:
        """As the page does: fetch the desk again on each piece of news."""
        async with AsyncExitStack() as stack:
            client = Client(self._port(number))
            socket = await self._socket(stack, self._port(number), "/ws/v1/news", self.referee)
            while not self.over.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(socket.recv(), 1)
                    await client.page("/desk", self.session)

    async def _online_game(self, number: int) -> None:
        """Nobody plays, and every clock is one second. So each command is due a second after the one before."""
        client = Client(self._port(number))
        await asyncio.sleep(self.luck.random())
        while not self.over.is_set():
            game = await client.new_game(self.referee, mode="online", rules=_SECOND_CLOCKS)
            await asyncio.sleep(2)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.over.wait(), 21)
            log = await client.request(
                "GET", f"/api/v1/games/{game['id']}/events", f"Authorization: Bearer {self.referee}\r\n"
            )
            times = {
                each["command"]: datetime.fromisoformat(each["at"]) for each in msgspec.json.decode(log)["results"]
            }
            self.lateness += [(second - first).total_seconds() - 1 for first, second in pairwise(times.values())]

    def _has_enough(self, end: float) -> bool:
        return time.monotonic() >= end and len(self.delays) >= self.size.calls

    async def _calm(self) -> None:
        pid = self.servers[0].process.pid
        started = time.monotonic()
        spent = processor_seconds(pid)
        while not self._has_enough(started + self.size.seconds):
            self.megabytes.append(megabytes(pid, "VmRSS"))
            await asyncio.sleep(1)
        self.core_share = (processor_seconds(pid) - spent) / (time.monotonic() - started)

    async def run(self, rush: Rush | None = None) -> None:
        """A rush follows the calm, and lasts half as long."""
        async with asyncio.TaskGroup() as tasks:
            for number in range(self.size.tables):
                tasks.create_task(self._table(number))
            await self.seated.wait()
            gc.freeze()  # this process's own pauses are not the server's
            for number in range(DESKS):
                tasks.create_task(self._desk(number))
            for number in range(ONLINE_GAMES):
                tasks.create_task(self._online_game(number))
            await self._calm()
            if rush:
                self.delays = self.rushed
                await rush.repeat_until(partial(self._has_enough, time.monotonic() + self.size.seconds / 2))
            self.over.set()


def _compare(what: str, setup: Setup, measured: float, baseline: float, target: str = "") -> None:
    row(what, setup.name, ms(measured), ms(baseline), measured / baseline, target)


def _report_load(name: str, setup: Setup, hall: Hall, memory_target: str = "") -> None:
    row(f"{name}: lateness of deadlines, p99 of {len(hall.lateness):,}", setup.name, ms(p99(hall.lateness)))
    row(f"{name}: the web process's share of a core", setup.name, f"{hall.core_share:.0%}")
    row(f"{name}: its most memory", setup.name, f"{max(hall.megabytes):.0f} MB", target=memory_target)


def _measure_real(setup: Setup, servers: list[Any], size: Size) -> None:
    one_table = replace(size, tables=1, watchers=math.ceil(size.watchers / size.tables), seconds=0, pace=_LONE_PACE)
    alone = Hall(servers, one_table)
    asyncio.run(alone.run())
    real = Hall(servers, size)
    rush = Rush(real.club, size.entrants, size.phones)
    asyncio.run(real.run(rush))
    baseline = p99(alone.calm)
    counts = f"p99 of {len(real.calm):,} against {len(alone.calm):,} at one table"
    _compare(f"A real hall: a call to its last watcher, {counts}", setup, p99(real.calm), baseline, "at most 2")
    _compare("The same, median", setup, median(real.calm), median(alone.calm))
    _compare(f"The same in a rush, p99 of {len(real.rushed):,}", setup, p99(real.rushed), baseline, "at most 25")
    row(f"The last of {size.phones} phones has the standings, median", setup.name, ms(median(rush.waits)))
    _report_load("A real hall", setup, real)


def _measure_fast(setup: Setup, servers: list[Any], size: Size) -> None:
    """A watcher that misses an event ends the run with an error."""
    fast = Hall(servers, replace(size, watchers=size.watchers * 5 // 2, seconds=size.seconds // 2, pace=size.pace / 5))
    asyncio.run(fast.run())
    name = f"Five times the pace, with {fast.size.watchers:,} watchers"
    row(f"{name}: a call, p99 of {len(fast.calm):,}", setup.name, ms(p99(fast.calm)), target="no event missed")
    _report_load(name, setup, fast, "under 300 MB")


def measure(setup: Setup, folder: Path, size: Size) -> None:
    """The servers have their usual rate limits, and every request comes from one address."""
    with setup.running(folder) as servers:
        _measure_real(setup, servers, size)
        _measure_fast(setup, servers, size)
