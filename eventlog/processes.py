"""Long reckoning, in a process of its own. In a thread it would take the interpreter from every table's commands."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

from eventlog.refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")


def give_way() -> None:
    """Let a server on the same machine go first. Linux interrupts a merely nice process only when its slice is over."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform != "win32":
        os.nice(5)


def in_own_process(pure: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call a function that needs no Django. Starting the process takes about a fifth of a second."""
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((pure, arguments, options)),
        capture_output=True,  # a paused terminal would hold it up
        cwd=Path(__file__).resolve().parents[1],
    )
    if done.returncode:
        raise RuntimeError(f"The process ended with {done.returncode}: {done.stderr.decode(errors='replace')}")
    outcome = pickle.loads(done.stdout)
    if isinstance(outcome, Refusal):
        raise outcome
    return cast(T, outcome)


def _answer() -> None:
    give_way()
    pure, arguments, options = pickle.load(sys.stdin.buffer)
    try:
        outcome = pure(*arguments, **options)
    except Refusal as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
