"""Whether anything slows as the log grows. Two servers, with a small log and a large one, take turns."""

import asyncio
import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.client import Client
from benchmarks.commands import play_game
from benchmarks.report import ms, row
from benchmarks.setups import UNLIMITED, Setup, megabytes
from tests.support.server import ROOT


def _run(server: Any, *arguments: str) -> tuple[float, float]:
    """A command's seconds, and its peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [*server.program, *arguments], env=server.environment, cwd=ROOT, stdout=subprocess.DEVNULL
    )
    peak = 0.0  # from /proc, since wait4's figure starts at this process's own size
    while process.poll() is None:
        peak = max(peak, megabytes(process.pid, "VmHWM"))
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"{arguments[0]} failed.")
    return time.perf_counter() - started, peak


def _evening(club: Any, players: int) -> dict[str, str]:
    """A tournament in its third round, with cases waiting. Returns the pages to time."""
    director = club.client("director")
    cup = "/tournaments/" + director.post("/tournaments", json={"name": "Cup"}).json()["id"]
    for number in range(players):
        director.post(f"{cup}/entrants", json={"name": f"Player {number}"})
    for number in (1, 2, 3):
        director.post(f"{cup}/rounds")
        for table in director.post(f"{cup}/rounds/{number}/release").json()["tables"]:
            scores = [{"entrant": each, "total": 100 * at} for at, each in enumerate(table["entrants"])]
            if number < 3:
                director.post(f"{cup}/rounds/{number}/tables/{table['number']}/results", json={"scores": scores})
            else:
                director.post(f"/games/{table['game']}/summonses", json={"seat": 1})
    return {"The desk": "/desk", "The standings": f"{cup}/standings", "A page of the audit trail": "/audit"}


async def _time_requests(clubs: list[Any], turns: int) -> dict[str, tuple[list[float], list[float]]]:
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    sides = [
        (
            club,
            _evening(club, min(64, 4 * turns)),
            club.signed_in("Ravi").cookies["sessionid"],
            Client(club.server.port),
        )
        for club in clubs
    ]
    for turn in range(turns):
        for at, (club, pages, session, client) in enumerate(sides):
            if turn % 10 == 0:
                times["A command"][at].extend(await play_game(client, club.tokens["referee"]))
            for name, path in pages.items():
                times[name][at].append(await client.page(path, session))
    return times


def measure(folder: Path, sizes: tuple[int, int], turns: int) -> None:
    label = f"{sizes[1]:,} events, against {sizes[0]:,}"
    with ExitStack() as stack:
        servers = [stack.enter_context(Setup("SQLite").server(folder, **UNLIMITED)) for _ in sizes]
        clubs = [server.new_club() for server in servers]
        for server, size in zip(servers, sizes, strict=True):
            _run(server, "shell", "-c", f"from benchmarks.seeding import fill; fill({size})")
        for job in ("verify", "rebuild"):
            (few, few_mb), (many, many_mb) = (_run(server, job) for server in servers)
            row(f"`{job}`, time", label, f"{many:.1f} s", f"{few:.1f} s", many / few, "at most 12")
            row(f"`{job}`, memory", label, f"{many_mb:.0f} MB", f"{few_mb:.0f} MB", many_mb / few_mb, "flat")
        for server in servers:
            server.start()
        for name, times in asyncio.run(_time_requests(clubs, turns)).items():
            small, large = map(median, times)
            row(f"{name}, median", label, ms(large), ms(small), large / small, "at most 1.3")
