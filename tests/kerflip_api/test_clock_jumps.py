"""A server that is away for a while, and a computer whose clock jumps."""

from datetime import datetime, timedelta

import pytest

from clubs.models import Webhook
from clubs.webhooks import tasks as webhooks
from eventlog import store
from eventlog.streams import rebuild_club, verify_club
from games.tasks import fire_due_deadlines
from tests.support.api import Api
from tests.support.tournament import ApiTournament
from tournaments.services.room import keep_round_clocks


@pytest.fixture
def jump(monkeypatch):
    """Moves the computer's clock, with no job running meanwhile."""
    now = [store.now()]
    monkeypatch.setattr(store, "now", lambda: now[0])
    monkeypatch.setattr("games.tasks.hand_over", lambda *arguments, **options: None)

    def jump(**by):
        now[0] += timedelta(**by)

    return jump


@pytest.fixture
def cup(club, jump):
    """Its round of 5 minutes has run for 1."""
    cup = ApiTournament(club, players=2, round_minutes=5)
    [cup.table] = cup.next_round()
    cup.do("clocks")
    for _ in range(3):
        jump(seconds=20)
        keep_round_clocks()
    return cup


@pytest.mark.parametrize("minutes", [10, -60])
def test_the_round_clock_stops_where_it_was_and_the_director_resumes_it(club, cup, jump, minutes):
    jump(minutes=minutes)
    keep_round_clocks()
    stopped = cup.game(cup.table)
    assert (stopped["phase"], stopped["paused"], stopped["notice"]["seconds_left"]) == ("drawing", False, 240)
    assert "Resume it, or call time" in club.signed_in("director").get(cup.path).text
    jump(minutes=3)
    keep_round_clocks()
    cup.do("resumptions")
    keep_round_clocks()
    rebuild_club(club.record.pk)
    assert datetime.fromisoformat(cup.game(cup.table)["notice"]["ends_at"]) - store.now() == timedelta(minutes=4)
    verify_club(club.record.pk)


def test_calling_time_on_a_stopped_clock_ends_the_games_and_the_stop(cup, jump):
    jump(minutes=10)
    keep_round_clocks()
    cup.do("time-calls")
    assert cup.game(cup.table)["ended_by"] == "time"
    assert not cup.api.get(cup.path).json()["paused"]


def test_a_clock_that_is_watched_runs_out(cup, jump):
    for _ in range(12):
        assert cup.game(cup.table)["ended_by"] is None
        jump(seconds=20)
        keep_round_clocks()
    assert cup.game(cup.table)["ended_by"] == "time"


def test_a_long_pause_is_no_outage(cup, jump):
    cup.do("pauses", reason="Fire drill")
    keep_round_clocks()
    jump(minutes=20)
    cup.do("resumptions")
    keep_round_clocks()
    assert not cup.api.get(cup.path).json()["paused"]


def test_an_online_timer_goes_on_when_the_clock_steps_back(club, jump):
    game = club.game(mode="online", rules={"drop_seconds": 2})
    for seat in map(Api, game.created["tokens"]["seats"]):
        game.play("draws", by=seat)
    fire_due_deadlines()
    jump(hours=-1)
    for _ in range(4):
        fire_due_deadlines()
        jump(seconds=1)
    assert game.state()["phase"] == "calling"


@pytest.mark.parametrize("failures", [0, 3, 20])
def test_a_webhook_goes_on_when_the_clock_steps_back_and_otherwise_waits(club, jump, monkeypatch, failures):
    handed = []
    monkeypatch.setattr(webhooks, "hand_over", lambda task, club, webhook: handed.append(webhook))
    hook = club.director.post("/webhooks", {"url": "https://scores.example/kerflip"}).json()["id"]
    wait = timedelta(seconds={0: 0, 3: 5, 20: 3600}[failures])
    Webhook.objects.update(failures=failures, next_at=store.now() + wait, leased_until=store.now())
    webhooks.queue_due_webhooks()
    assert handed == ([] if failures else [hook])
    handed.clear()
    jump(hours=-1)
    webhooks.queue_due_webhooks()
    assert handed == [hook]
