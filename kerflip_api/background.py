"""What runs beside the requests: the sweeps, and without Redis a real Celery worker."""

import asyncio
import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from celery.worker import state
from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection

from eventlog.sweeps import SWEEP_SECONDS, SWEEPS
from games.tasks import restart_clocks
from kerflip_api.celery import WORKER_OPTIONS, app
from kerflip_api.gateway import Message, Receive, Send
from kerflip_api.health import ping_worker
from kerflip_api.relay import relaying

logger = logging.getLogger(__name__)


@contextmanager
def _sweeping(sweep: Callable[[], None]) -> Iterator[None]:
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(SWEEP_SECONDS):
            try:
                sweep()
            except DatabaseError as error:
                logger.error("%s could not use the database: %s", sweep.__name__, error)
            except Exception:
                logger.exception("%s failed.", sweep.__name__)
            finally:
                close_old_connections()

    thread = threading.Thread(target=repeat, name=sweep.__name__, daemon=True)
    thread.start()
    yield
    stopped.set()
    thread.join(5)


@contextmanager
def _embedded_worker() -> Iterator[None]:
    worker = app.WorkController(hostname="embedded@kerflip", **WORKER_OPTIONS)
    thread = threading.Thread(target=worker.start, name="celery", daemon=True)
    thread.start()
    yield
    state.should_stop = 0  # the exit code
    thread.join(0.2)


def _start(stack: ExitStack) -> None:
    if settings.REDIS_URL:
        stack.enter_context(relaying())
    else:
        restart_clocks()
        connection.close()
        stack.enter_context(_embedded_worker())
    # A collection stops the hall. So it passes over the modules, the young ones are small, and a full one is rare.
    gc.freeze()
    gc.set_threshold(700, 4, 300)
    for sweep in (*SWEEPS, ping_worker):
        stack.enter_context(_sweeping(sweep))


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    stack = ExitStack()
    await receive()
    await asyncio.to_thread(_start, stack)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(stack.close)
    await send({"type": "lifespan.shutdown.complete"})
