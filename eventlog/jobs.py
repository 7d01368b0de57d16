"""Background work is kept in the database. Jobs find what is due, and hand it to Celery."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import wraps
from threading import BoundedSemaphore
from typing import Any

logger = logging.getLogger(__name__)

JOB_SECONDS = 0.5
_STALE_SECONDS = 10  # by then a job has found the work again

# Every web process calls each of these that often, on a thread of its own.
JOBS: list[Callable[[], None]] = []

_sender = ThreadPoolExecutor(1, "task-sender")
_backlog = BoundedSemaphore(500)


def every(seconds: float, job: Callable[[], None]) -> Callable[[], None]:
    """A job that does its work at once, and then only that often."""
    next_at = 0.0

    @wraps(job)
    def when_due() -> None:
        nonlocal next_at
        if time.monotonic() >= next_at:
            next_at = time.monotonic() + seconds
            job()

    return when_due


def hand_over(task: Any, *arguments: object, at: datetime | None = None) -> None:
    """Queue a task without waiting for the broker. It may be lost, so the job must be able to find it again."""

    def send() -> None:
        try:
            task.apply_async(arguments, eta=at, retry=False, expires=_STALE_SECONDS)
        except Exception as error:
            logger.info("Celery did not take %s: %s", task.name, error)
        finally:
            _backlog.release()

    if _backlog.acquire(blocking=False):
        _sender.submit(send)
