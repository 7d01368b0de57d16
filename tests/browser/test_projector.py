"""The projector, which stays open all evening."""

import re
from datetime import UTC, datetime, timedelta

from tests.support.screens import shows


def test_its_round_clock_is_right_again_after_its_own_clock_and_the_servers_have_come_apart(screens, live_club):
    director = live_club.client("director")
    created = director.post("/tournaments", json={"name": "Winter Open", "public": True}).json()
    cup = f"/tournaments/{created['id']}"
    for name in ("Sue", "Bob"):
        director.post(f"{cup}/entrants", json={"name": name})
    director.post(f"{cup}/rounds")
    director.post(f"{cup}/rounds/1/release")
    projector = screens.open(live_club.server, f"/t/{created['id']}/projector")
    projector.clock.set_system_time(datetime.now(UTC) + timedelta(hours=1))
    director.post(f"{cup}/clocks", json={"minutes": 30})
    shows(projector, re.compile(r"\b29:\d\d left"))
