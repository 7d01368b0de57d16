"""The threads that requests run in."""

import asyncio
import sys
import threading
from functools import partial

import pytest
from django.template.loader import get_template

from clubs.models import Club
from kerflip_api.server.lanes import Lane, Lanes, commands_at_once
from web.giving_way import giving_way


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


def test_a_lane_runs_as_many_at_once_as_it_has_turns():
    lane, all_there = Lane("test", turns=3, patience=60), threading.Barrier(3, timeout=20)

    async def send():
        await asyncio.gather(*(lane.run(all_there.wait) for _ in range(9)))

    asyncio.run(send())
    assert not all_there.broken


@pytest.mark.parametrize(("seconds", "order"), [(60, ["command", "page"]), (0.001, ["page", "command"])])
def test_a_page_gives_way_to_a_command_but_only_for_a_moment(monkeypatch, seconds, order):
    monkeypatch.setattr("web.giving_way.PATIENCE_SECONDS", seconds)
    games, drawn, ran = Lane("games"), threading.Event(), []
    pages = Lane("pages", gives_way_to=games)

    def command():
        drawn.wait(0.2 if seconds == 60 else 20)
        ran.append("command")

    def page():
        ran.append("page")
        drawn.set()

    async def send():
        await asyncio.gather(games.run(command), pages.run(page))

    asyncio.run(send())
    assert ran == order


def test_a_page_that_has_begun_gives_way_before_its_next_template(monkeypatch):
    monkeypatch.setattr("web.giving_way.PATIENCE_SECONDS", 60)
    idle, ran = threading.Event(), []
    command = threading.Timer(0.05, lambda: (ran.append("command"), idle.set()))

    def page():
        idle.clear()
        command.start()
        get_template("tournaments/tables.html")
        ran.append("page")

    idle.set()
    giving_way(idle, page)
    command.join()
    assert ran == ["command", "page"]


def test_a_transaction_never_gives_way_since_the_command_may_need_its_lock(db):
    class Busy(threading.Event):
        def wait(self, timeout=None):
            raise AssertionError("It waited.")

    giving_way(Busy(), Club.objects.count)


def test_slices_are_short_only_while_a_page_is_drawn():
    pages, usual, slices = Lane("pages", gives_way_to=Lane("games")), sys.getswitchinterval(), []
    asyncio.run(pages.run(lambda: slices.append(sys.getswitchinterval())))
    assert slices[0] < usual == sys.getswitchinterval()


def test_tables_clients_staff_and_phones_each_have_a_lane(monkeypatch):
    monkeypatch.setattr("kerflip_api.server.lanes._round_trip_seconds", lambda: 0)
    lanes = Lanes()
    requests = [("/api/v1/games/1/calls", ""), ("/api/v1/tournaments", ""), ("/desk", "sessionid=1"), ("/t/1", "")]
    assert len({lanes.lane_for("GET", *request) for request in requests}) == 4


def test_a_new_game_holds_up_no_call_and_waits_behind_no_list(monkeypatch):
    monkeypatch.setattr("kerflip_api.server.lanes._round_trip_seconds", lambda: 0)
    lanes = Lanes()
    requests = [("POST", "/api/v1/games/1/calls"), ("POST", "/api/v1/games"), ("GET", "/api/v1/games")]
    assert len({lanes.lane_for(*request, "") for request in requests}) == 3


def test_an_error_reaches_the_sender_and_leaves_the_lane_open():
    lane, ran = Lane("test"), []
    with pytest.raises(ZeroDivisionError):
        asyncio.run(lane.run(lambda: 1 / 0))
    asyncio.run(lane.run(partial(ran.append, 1)))
    assert ran == [1]


@pytest.mark.parametrize(("seconds", "commands"), [(0.00005, 3), (0.001, 6), (0.005, 16), (0.2, 16)])
def test_more_commands_run_at_once_the_further_away_the_database_is(monkeypatch, seconds, commands):
    monkeypatch.setattr("kerflip_api.server.lanes._round_trip_seconds", lambda: seconds)
    assert commands_at_once() == commands
