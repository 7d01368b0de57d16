"""The round clock, pauses and messages."""

from datetime import datetime, timedelta

import pytest

from eventlog import store
from eventlog.streams import rebuild_club, verify_club
from tests.support.tournament import ApiTournament
from tournaments.services.room import call_due_time


@pytest.fixture
def wait(monkeypatch):
    """Moves the server's clock on by some minutes, and lets the job run."""
    now = [store.now()]
    monkeypatch.setattr(store, "now", lambda: now[0])

    def wait(minutes):
        now[0] += timedelta(minutes=minutes)
        call_due_time(now[0])

    return wait


def minutes_left(cup, table):
    return (datetime.fromisoformat(cup.game(table)["notice"]["ends_at"]) - store.now()) / timedelta(minutes=1)


def test_when_time_is_up_each_table_finishes_its_tiles_and_an_extended_one_plays_on(club, wait):
    cup = ApiTournament(club, players=6, table_size=2, round_minutes=30)
    between, playing, extended = cup.next_round()
    cup.do("clocks"), cup.do("extensions", table=3, minutes=5)
    cup.order(playing, "draws", tiles="NOSEHRATIL")
    wait(29)
    assert [minutes_left(cup, each) for each in (between, extended)] == [1, 6]
    wait(1)
    assert [cup.game(each)["phase"] for each in (between, playing, extended)] == ["revealing", "calling", "drawing"]
    assert cup.order(playing, "redraws").json()["game"]["ended_by"] == "time"
    wait(5)
    assert cup.game(extended)["ended_by"] == "time"
    verify_club(club.record.pk)


def test_an_extension_after_time_was_called_counts_from_now(club, wait):
    cup = ApiTournament(club, players=2)
    [table] = cup.next_round()
    cup.do("clocks", minutes=1)
    wait(10)
    cup.do("extensions", minutes=5)
    assert (cup.game(table)["phase"], minutes_left(cup, table)) == ("drawing", 5)


def test_a_pause_stops_the_clock_and_leaves_a_referees_own_pause_alone(club, wait):
    cup = ApiTournament(club)
    first, second = cup.next_round()
    cup.do("clocks", minutes=10)
    cup.order(second, "pauses", reason="A lost tile")
    cup.do("pauses", reason="Fire drill")
    wait(60)
    assert (cup.game(first)["paused"], cup.game(first)["notice"]["seconds_left"]) == (True, 600)
    cup.do("resumptions")
    assert ([cup.game(each)["paused"] for each in (first, second)], minutes_left(cup, first)) == ([False, True], 10)


def test_a_message_reaches_every_table_and_survives_a_rebuild(club):
    cup = ApiTournament(club)
    tables = cup.next_round()
    cup.do("messages", text="Tea at nine")
    rebuild_club(club.record.pk)
    assert [cup.game(each)["notice"]["message"] for each in tables] == ["Tea at nine"] * 2


def test_only_a_public_tournament_is_shown_to_strangers_and_never_its_draft_or_reasons(club, client):
    cup = ApiTournament(club, players=4)
    [table] = cup.play_round()
    cup.do("rounds")
    cup.order(table, "adjustments", seat=1, points=1, reason="A private matter")
    pages = [f"/t/{cup.id}{part}" for part in ("", "/projector", "/rounds/1", "/standings.csv")] + [
        f"/watch/{table['game']}"
    ]
    assert {client.get(page).status_code for page in pages} == {302}
    cup.do("settings", public=True)
    for page in pages:
        text = client.get(page).getvalue().decode()
        assert "Player 1" in text and "A private matter" not in text and "Round 2" not in text
    assert client.get(f"/t/{cup.id}/rounds/2").status_code == 404


@pytest.mark.parametrize("minutes", [None, 30])
def test_a_table_that_plays_again_after_time_was_called_gets_a_whole_game(club, wait, minutes):
    cup = ApiTournament(club, players=2, mode="online")
    [table] = cup.next_round()
    if minutes:
        cup.do("clocks", minutes=minutes)
    cup.do("time-calls")
    cup.order(table, "voidings", reason="The wrong players")
    [again] = cup.do("rounds/1/tables/1/replays")["tables"]
    wait(1)
    assert cup.game(again)["ended_by"] is None
    assert (minutes_left(cup, again) if minutes else cup.game(again)["notice"]["ends_at"]) == (minutes and minutes - 1)
