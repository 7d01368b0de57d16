"""A real server whose wall clock jumps, or that is away for ten minutes. scripts/try-clocks runs it.

The browsers keep the true time, as phones do.
"""

import os
import re
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import chromium, screens  # noqa: F401
from tests.clubs.test_webhooks import receiver  # noqa: F401
from tests.games.test_online import of_type, on_the_timer
from tests.support.pad import Pad
from tests.support.screens import press, shows
from tests.support.server import ROOT, Server, eventually

# Under libfaketime 0.9.10, `time.sleep` fails with EINVAL. Waiting for an event that never comes does the same job.
PROGRAM = """
import threading, time
time.sleep = threading.Event().wait
from kerflip_api.cli import main
main()
"""


class ServerWithAClock(Server):
    def __init__(self, folder):
        faked = {
            "LD_PRELOAD": os.environ["LIBFAKETIME"],
            "FAKETIME_TIMESTAMP_FILE": str(folder / "offset"),
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        }
        super().__init__(folder, KERFLIP_WEBHOOK_NETWORKS="127.0.0.1", PYTHONPATH=str(ROOT), **faked)
        self.program = [sys.executable, "-c", PROGRAM]
        self.set_clock("+0")

    def set_clock(self, offset):
        draft = self.folder / "next-offset"
        draft.write_text(offset)
        draft.replace(self.folder / "offset")

    def jump_forward(self):
        self.set_clock("+10m")

    def step_back(self):
        self.set_clock("-60m")

    def go_away(self):
        self.stop(kill=True)
        self.jump_forward()
        self.start()


MISHAPS = [ServerWithAClock.jump_forward, ServerWithAClock.step_back, ServerWithAClock.go_away]


@pytest.fixture
def club(tmp_path):
    with ServerWithAClock(tmp_path) as server:
        yield server.start().new_club()
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def hall(club, screens):  # noqa: F811
    """A round of five minutes has just begun."""
    api = club.client("director")
    created = api.post("/tournaments", json={"name": "Winter Open", "round_minutes": 5, "public": True}).json()
    cup = f"/tournaments/{created['id']}"
    for name in ("Sue", "Bob"):
        api.post(f"{cup}/entrants", json={"name": name})
    api.post(f"{cup}/rounds")
    [table] = api.post(f"{cup}/rounds/1/release").json()["tables"]
    card = next(each["token"] for each in api.get(f"{cup}/tokens").json()["results"] if each["table"])
    director = screens.signed_in(club, "Dee", cup)
    pad = Pad(screens.open(club.server, f"/pad#{card}", "phone"))
    projector = screens.open(club.server, director.get_by_role("link", name="Projector").get_attribute("href"))
    press(director, "Start the clock")
    pad.round("NOSEHRATIL", "NOSE", "HORSE").sent()
    return SimpleNamespace(
        director=director, pad=pad, projector=projector, game=lambda: api.get(f"/games/{table['game']}").json()
    )


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_round_clock_stops_and_the_director_resumes_it(club, hall, screens, mishap):  # noqa: F811
    mishap(club.server)
    shows(hall.director, "Resume it, or call time")
    shows(hall.director, "Stopped at 4:")
    shows(hall.pad.page, re.compile(r"\b4:\d\d"))
    screens.inspect(hall.director, f"{mishap.__name__}-director")
    screens.inspect(hall.pad.page, f"{mishap.__name__}-pad")
    hall.pad.round("NOSEHRATIL", "NOSE", "HORSE").sent().expect_points(80, 70)
    press(hall.director, "Resume the clock")
    for page in (hall.director, hall.pad.page, hall.projector):
        shows(page, re.compile(r"\b4:\d\d left"))
    assert hall.game()["ended_by"] is None
    club.server.run("verify")


def test_the_director_calls_time_instead(club, hall):
    club.server.jump_forward()
    shows(hall.director, "Resume it, or call time")
    press(hall.director, "Call time now")
    eventually(lambda: hall.game()["ended_by"] == "time")
    expect(hall.director.locator("#paused")).to_have_count(0)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_an_online_timer_and_a_webhook_go_on(club, receiver, mishap):  # noqa: F811
    receiver.statuses = [500, 500]
    club.client("director").post("/webhooks", json={"url": receiver.url})
    game, _, _ = on_the_timer(club, seconds=5)
    eventually(lambda: len(receiver.got) == 2)  # it now waits to try again
    mishap(club.server)
    eventually(lambda: any(b"busted" in body for _, _, body in receiver.got))
    assert of_type(game, "clock_restarted")
    eventually(lambda: club.server.health()["worker"] == "ok")
    club.server.run("verify")
