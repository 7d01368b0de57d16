"""The threads that requests run in."""

import asyncio
import threading
from functools import partial

import pytest

from kerflip_api.server.lanes import Lane


def test_quick_work_runs_in_order_on_one_thread():
    lane, ran = Lane("test", patience=60), []

    def work(number):
        ran.append((number, threading.get_ident()))

    async def send():
        await asyncio.gather(*(lane.run(partial(work, number)) for number in range(50)))

    asyncio.run(send())
    assert ran == [(number, ran[0][1]) for number in range(50)]


def test_work_passes_something_slow_and_each_runs_once():
    lane, released, ran = Lane("test", patience=0.01), threading.Event(), []

    async def send():
        slow = asyncio.create_task(lane.run(lambda: ran.append(released.wait(20))))
        await asyncio.gather(*(lane.run(partial(ran.append, "queued behind it")) for _ in range(5)))
        await lane.run(partial(ran.append, "came later"))
        released.set()
        await slow
        await lane.run(partial(ran.append, "afterwards"))

    asyncio.run(send())
    assert ran == [*["queued behind it"] * 5, "came later", True, "afterwards"]


def test_an_error_reaches_the_sender_and_leaves_the_lane_open():
    lane, ran = Lane("test"), []
    with pytest.raises(ZeroDivisionError):
        asyncio.run(lane.run(lambda: 1 / 0))
    asyncio.run(lane.run(partial(ran.append, 1)))
    assert ran == [1]
