"""The busiest moment of an evening: the director pairs a round, a backup runs, and every phone opens the standings."""

import asyncio
import os
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from benchmarks.client import Client

_ROUNDS_PLAYED = 4


def open_standings(port: int, path: str, phones: int) -> float:
    """Each phone makes a new connection. Returns the seconds until the last has its page."""

    async def phone() -> None:
        client = Client(port)
        await client.request("GET", path, "Accept-Encoding: gzip\r\n")
        client.close()

    async def all_at_once() -> None:
        await asyncio.gather(*(phone() for _ in range(phones)))

    started = time.perf_counter()
    asyncio.run(all_at_once())
    return time.perf_counter() - started


def _play_on_paper(director: Any, cup: str, number: int) -> None:
    director.post(f"{cup}/rounds").raise_for_status()
    for table in director.post(f"{cup}/rounds/{number}/release").json()["tables"]:
        scores = [{"entrant": each, "total": 100 + 7 * seat} for seat, each in enumerate(table["entrants"])]
        results = f"{cup}/rounds/{number}/tables/{table['number']}/results"
        director.post(results, json={"scores": scores}).raise_for_status()


class Rush:
    """A public Swiss tournament, between two rounds. Each rush drafts the next one again, which changes its pages."""

    def __init__(self, club: Any, players: int, phones: int) -> None:
        self.server = club.server
        self.token = club.tokens["director"]
        self.phones = phones
        self.waits: list[float] = []
        director = club.client("director")
        options = {"name": "Open", "public": True, "pairing": "swiss", "rounds": _ROUNDS_PLAYED + 1}
        self.id = director.post("/tournaments", json=options).raise_for_status().json()["id"]
        cup = f"/tournaments/{self.id}"
        for number in range(players):
            director.post(f"{cup}/entrants", json={"name": f"Player {number}"}).raise_for_status()
        for number in range(1, _ROUNDS_PLAYED + 1):
            _play_on_paper(director, cup, number)

    def _back_up(self) -> None:
        command = [*self.server.program, "backup", self.server.folder / "rush.zip"]
        subprocess.run(command, env=self.server.environment, stdout=subprocess.DEVNULL, check=True)

    async def repeat_until(self, is_enough: Callable[[], bool]) -> None:
        """Real phones take none of the server's processor, so theirs is a process of low priority."""
        loop = asyncio.get_running_loop()
        director = Client(self.server.port)
        with ProcessPoolExecutor(1, get_context("spawn"), initializer=os.nice, initargs=(19,)) as phones:
            await loop.run_in_executor(phones, open_standings, self.server.port, "/healthz", 1)
            while not self.waits or not is_enough():
                wait, _, _ = await asyncio.gather(
                    loop.run_in_executor(phones, open_standings, self.server.port, f"/t/{self.id}", self.phones),
                    director.post(f"/tournaments/{self.id}/rounds", self.token, {}),
                    asyncio.to_thread(self._back_up),
                )
                self.waits.append(wait)
