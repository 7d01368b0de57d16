"""How long a table waits while a director runs a field of 1,000. Run `python -m benchmarks.large_field`."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import Any

import django

from benchmarks.report import heading, ms, row
from benchmarks.setups import UNLIMITED, Setup

SECONDS_BETWEEN_COMMANDS = 0.05


def _beside_a_game(club: Any, what: str, step: Callable[[], Any]) -> Any:
    """Time the director's step, and the slowest command that another game sends during it."""
    game = club.game()
    referee = club.client("referee")
    commands = cycle(("pauses", "resumptions"))
    waits: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        running = pool.submit(step)
        while not waits or not running.done():
            sent = time.perf_counter()
            referee.post(f"/games/{game.id}/{next(commands)}", json={"reason": "Timing"}).raise_for_status()
            waits.append(time.perf_counter() - sent)
            time.sleep(SECONDS_BETWEEN_COMMANDS)
        took = time.perf_counter() - started
    row(f"The slowest command during {what}", "SQLite", ms(max(waits)), f"the step: {ms(took)}", max(waits) / took)
    return running.result()


def measure(folder: Path, players: int) -> None:
    with Setup("SQLite").server(folder, **UNLIMITED) as server:
        club = server.start().new_club()
        director = club.client("director")
        cup = "/tournaments/" + director.post("/tournaments", json={"name": "Open"}).json()["id"]

        def post(part: str, **request: Any) -> Any:
            return director.post(f"{cup}/{part}", timeout=300, **request).raise_for_status().json()

        roster = "\n".join(f"Player {number}" for number in range(players))
        post("imports", files={"file": ("roster.txt", roster)})
        post("rounds")
        released = _beside_a_game(club, f"the release of {players:,} players", lambda: post("rounds/1/release"))
        for table in released["tables"]:
            scores = [{"entrant": each, "total": 100 * at} for at, each in enumerate(table["entrants"], 1)]
            post(f"rounds/1/tables/{table['number']}/results", json={"scores": scores})
        keyed = {"Idempotency-Key": "round-2"}
        _beside_a_game(club, f"the pairing of {players:,} players", lambda: post("rounds", headers=keyed))
        seats = club.signed_in("Dee").get(f"{cup}/rounds/2/seating", timeout=300).raise_for_status()
        row(f"“Change seats” for {players:,} players", "SQLite", f"{len(seats.content) / 1000:.0f} kB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.large_field", description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    asked = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    heading()
    with tempfile.TemporaryDirectory(prefix="kerflip-benchmark-") as folder:
        measure(Path(folder), asked.players)


if __name__ == "__main__":
    main()
