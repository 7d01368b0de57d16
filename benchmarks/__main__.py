"""Measure the real `serve` against baselines in the same run. docs/performance.md explains each row."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import django

from benchmarks import commands, hall, replay, scale
from benchmarks.report import heading
from benchmarks.setups import Setup

PARTS = ("commands", "replay", "hall", "scale")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--tiny", action="store_true", help="only show that it works")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--postgresql", metavar="URL", help="a server on which it may make databases")
    parser.add_argument("--redis", metavar="URL", default="redis://127.0.0.1:6379/0")
    parser.add_argument("--hall-seconds", type=int, default=600, help="on SQLite; other set-ups run a tenth as long")
    parser.add_argument("--hall-tables", type=int, default=64, help="there are 1,000 watchers for each 64")
    asked = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setups = [Setup("SQLite")]
    if asked.postgresql:
        setups += [Setup(f"PostgreSQL, {count} web", asked.postgresql, asked.redis, count) for count in (1, 2)]
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores.\n")
    heading()
    with tempfile.TemporaryDirectory(prefix="kerflip-benchmark-") as name:
        folder = Path(name)
        if "commands" in asked.only:
            for setup in setups:
                commands.measure(setup, folder, asked.tiny)
        if "replay" in asked.only:
            replay.measure(folder, asked.tiny)
        if "hall" in asked.only:
            for setup in setups:
                seconds = asked.hall_seconds // (10 if setup.postgresql else 1)
                size = hall.Size(asked.hall_tables, asked.hall_tables * 1000 // 64, seconds)
                hall.measure(setup, folder, hall.TINY if asked.tiny else size)
        if "scale" in asked.only:
            scale.measure(folder, (500, 1000) if asked.tiny else (100_000, 1_000_000), 2 if asked.tiny else 100)


main()
