import asyncio

import pytest

from eventlog.alarms import Alarm


def seconds_until_it_rings(*settings):
    async def wait():
        loop, rung = asyncio.get_running_loop(), asyncio.Event()
        alarm, started = Alarm(rung.set), loop.time()
        for seconds in settings:
            alarm.set(seconds)
        await asyncio.wait_for(rung.wait(), 20)
        return loop.time() - started

    return asyncio.run(wait())


@pytest.mark.parametrize("settings", [(0.05,), (0.001, 0.05), (3600, 0.05)])
def test_it_rings_at_the_time_that_was_set_last(settings):
    assert seconds_until_it_rings(*settings) > 0.03


@pytest.mark.parametrize("stop", [Alarm.unset, Alarm.close])
def test_one_that_was_stopped_stays_silent(stop):
    rung = []

    async def wait():
        alarm = Alarm(lambda: rung.append(True))
        alarm.set(0)
        stop(alarm)
        await asyncio.sleep(0.01)

    asyncio.run(wait())
    assert rung == []
