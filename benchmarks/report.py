"""The benchmark's table."""

import math
from collections.abc import Sequence


def p99(samples: Sequence[float]) -> float:
    return sorted(samples)[math.ceil(len(samples) * 0.99) - 1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def heading() -> None:
    print("| what | set-up | measured | baseline | ratio | target |\n|---|---|---|---|---|---|")


def row(what: str, setup: str, measured: str, baseline: str = "", ratio: float | None = None, target: str = "") -> None:
    print(f"| {what} | {setup} | {measured} | {baseline} | {f'{ratio:.2f}' if ratio else ''} | {target} |", flush=True)
