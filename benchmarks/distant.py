"""Whether clubs wait for each other when the database is 5 ms away. One club and many take turns."""

import asyncio
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.client import Client
from benchmarks.commands import play_game
from benchmarks.report import row
from benchmarks.setups import UNLIMITED, Setup
from tests.support.distance import Distance

ROUND_TRIP = 0.005
LEAST_RATE = 209  # commands a second from 16 clubs, on the machine that docs/performance.md describes


async def _rates(port: int, groups: list[list[str]], turns: int) -> list[float]:
    """Each group's commands a second, when each of its referees plays whole games. The first turn only warms up."""
    commands = [0 for _ in groups]
    seconds = [0.0 for _ in groups]
    for turn in range(turns + 1):
        for at, referees in enumerate(groups):
            started = time.perf_counter()
            games = await asyncio.gather(*(play_game(Client(port), referee) for referee in referees))
            if turn:
                seconds[at] += time.perf_counter() - started
                commands[at] += sum(map(len, games))
    return [count / spent for count, spent in zip(commands, seconds, strict=True)]


def measure(setup: Setup, folder: Path, tiny: bool) -> None:
    clubs = 2 if tiny else 16
    with (
        Distance(setup.postgresql) as distance,
        replace(setup, postgresql=distance.url, processes=1).server(folder, **UNLIMITED) as server,
    ):
        referees = [server.new_club().tokens["referee"] for _ in range(clubs)]
        distance.seconds = 0 if tiny else ROUND_TRIP
        server.start()
        one, many, together = asyncio.run(
            _rates(server.port, [referees[:1], referees, referees[:1] * clubs], 1 if tiny else 3)
        )
    where = "PostgreSQL, 5 ms away"
    row("Commands a second, 16 clubs against one", where, f"{many:.0f}", f"{one:.0f}", many / one, "at least 6")
    row(
        "Those 16 clubs, against the least rate", where, f"{many:.0f}", f"{LEAST_RATE}", many / LEAST_RATE, "at least 1"
    )
    row("16 clients in one club, against one", where, f"{together:.0f}", f"{one:.0f}", together / one)
