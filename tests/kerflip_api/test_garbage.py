import gc
import weakref

import pytest

from eventlog import news
from kerflip_api.server import garbage
from kerflip_api.server.garbage import COLLECT_SECONDS, LATEST_THAW_SECONDS, LULL_SECONDS, SOONEST_THAW_SECONDS


class Thing:
    pass


def cycle():
    thing = Thing()
    thing.itself = thing
    return thing


@pytest.fixture
def collect_after(monkeypatch):
    now = 0
    monkeypatch.setattr(garbage, "monotonic", lambda: now)
    thresholds = gc.get_threshold()
    gc.disable()
    with garbage.collecting() as collect_garbage:

        def collect_after(seconds, with_news=False):
            nonlocal now
            now += seconds
            if with_news:
                news.announce("a topic")
            collect_garbage()

        yield collect_after
    gc.set_threshold(*thresholds)
    gc.enable()


def dropped_once_frozen(make, collect_after):
    thing = make()
    collect_after(COLLECT_SECONDS)
    return weakref.ref(thing)


def test_a_short_lived_cycle_goes_at_the_next_collection(collect_after):
    dropped = weakref.ref(cycle())
    collect_after(COLLECT_SECONDS / 2)
    assert dropped()
    collect_after(COLLECT_SECONDS / 2)
    assert not dropped()


def test_a_frozen_object_goes_with_its_last_reference(collect_after):
    assert not dropped_once_frozen(Thing, collect_after)()


def test_a_frozen_cycle_waits_for_a_lull(collect_after):
    dropped = dropped_once_frozen(cycle, collect_after)
    collect_after(SOONEST_THAW_SECONDS, with_news=True)
    assert dropped()
    collect_after(LULL_SECONDS)
    assert not dropped()


def test_a_quiet_server_does_not_thaw_at_every_collection(collect_after):
    collect_after(SOONEST_THAW_SECONDS)
    dropped = dropped_once_frozen(cycle, collect_after)
    collect_after(LULL_SECONDS)
    assert dropped()


def test_a_hall_with_no_lull_still_thaws(collect_after):
    dropped = dropped_once_frozen(cycle, collect_after)
    collect_after(LATEST_THAW_SECONDS, with_news=True)
    assert not dropped()
