"""Starting real servers."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.support.server import Server

UNLIMITED = {"KERFLIP_RATE_PER_TOKEN": "10000000", "KERFLIP_RATE_PER_ADDRESS": "10000000"}


@dataclass(frozen=True)
class Setup:
    name: str
    postgresql: str = ""
    redis: str = ""
    processes: int = 1

    def server(self, folder: Path, **environment: str) -> Any:
        return Server(folder / uuid.uuid4().hex, self.postgresql, REDIS_URL=self.redis, **environment)

    @contextmanager
    def running(self, folder: Path, **environment: str) -> Iterator[list[Any]]:
        """Its web processes. With Redis, the first also has a worker process."""
        with ExitStack() as stack:
            first = stack.enter_context(self.server(folder, **environment)).start()
            yield [first, *(stack.enter_context(first.twin()).start() for _ in range(self.processes - 1))]


def megabytes(pid: int, field: str) -> float:
    """A size from Linux's status of a process, or 0 once it has ended."""
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def processor_seconds(pid: int) -> float:
    """The time that all of a process's threads have spent running."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
