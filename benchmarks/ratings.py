"""Whether ratings slow a large club: finishing a game, and another table's commands during a long correction."""

import asyncio
import random
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.client import Client
from benchmarks.commands import play_game
from benchmarks.report import ms, p99, row
from benchmarks.setups import UNLIMITED, Setup
from tests.support.server import ROOT


class Size(NamedTuple):
    players: int
    games: int
    turns: int


FULL = Size(players=2_000, games=20_000, turns=60)
TINY = Size(players=12, games=120, turns=2)


async def _finish_a_game(client: Client, director: str, names: list[str]) -> float:
    """The time of the one command that finishes a rated game."""
    game = f"/games/{(await client.new_game(director, players=names))['id']}"
    await client.post(f"{game}/rated-marks", director, {"rated": True})
    for seat in (1, 2, 3):
        await client.post(f"{game}/adjustments", director, {"seat": seat, "points": 10 * seat, "reason": "Benchmark"})
    await client.post(f"{game}/endings", director, {"reason": "Benchmark"})
    return await client.post(f"{game}/confirmations", director, {})


async def _time_finishing(clubs: list[Any], players: int, turns: int) -> list[float]:
    clients = [Client(club.server.port) for club in clubs]
    times: list[list[float]] = [[] for _ in clubs]
    dice = random.Random(0)
    for _ in range(turns):
        names = [f"Player {number}" for number in dice.sample(range(players), 4)]
        for club, client, taken in zip(clubs, clients, times, strict=True):
            taken.append(await _finish_a_game(client, club.tokens["director"], names))
    return [median(taken) for taken in times]


def _oldest_game(club: Any) -> str:
    events = club.client("director").get("/events", params={"limit": 50}).json()["results"]
    return str(next(event["stream"] for event in events if event["type"] == "game_created"))


def _is_catching_up(club: Any) -> bool:
    """Read from the database, so that asking costs the server nothing."""
    with closing(sqlite3.connect(club.server.data / "kerflip.sqlite3")) as database:
        return bool(database.execute("SELECT 1 FROM ratings_backlog").fetchone())


async def _time_correcting(club: Any, turns: int) -> tuple[list[float], list[float], float]:
    """A table's commands before and during the correction, and the seconds until every rating had caught up."""
    director = club.tokens["director"]
    table = Client(club.server.port)
    desk = Client(club.server.port)
    oldest = _oldest_game(club)
    before = [taken for _ in range(turns) for taken in await play_game(table, director)]

    async def correct() -> float:
        started = time.perf_counter()
        body = {"seat": 1, "points": 500, "reason": "Benchmark"}
        await desk.post(f"/games/{oldest}/adjustments", director, body)
        while _is_catching_up(club):
            await asyncio.sleep(0.1)
        return time.perf_counter() - started

    correction = asyncio.create_task(correct())
    during: list[float] = []
    while not correction.done():
        during += await play_game(table, director)
    return before, during, await correction


def measure(folder: Path, size: Size) -> None:
    players, games, turns = size
    label = f"{players:,} players and {games:,} rated games"
    with ExitStack() as stack:
        servers = [stack.enter_context(Setup("SQLite").server(folder, **UNLIMITED)) for _ in range(2)]
        new, large = (server.new_club() for server in servers)
        fill = f"from benchmarks.rated_club import fill; fill({players}, {games})"
        command = [*large.server.program, "shell", "-c", fill]
        subprocess.run(command, env=large.server.environment, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
        for server in servers:
            server.start()
        small, big = asyncio.run(_time_finishing([new, large], players, turns))
        row("Finishing a game, median", f"{label}, against none", ms(big), ms(small), big / small, "at most 1.3")
        before, during, seconds = asyncio.run(_time_correcting(large, max(turns // 5, 1)))
        for name, figure in (("median", median), ("p99", p99), ("longest", max)):
            what = f"A command while the oldest game is corrected, {name}"
            slowed = figure(during)
            usual = figure(before)
            row(what, f"{label}, against before", ms(slowed), ms(usual), slowed / usual)
        row("Until every rating has caught up", label, f"{seconds:.1f} s")
