"""What the rules keep of a table with no connection: that it has begun, its own times, and its reports."""

from datetime import UTC, datetime, timedelta, timezone

import msgspec
import pytest

from games.rules import commands as c
from games.rules.backlogs import Report, WaitingCall, WaitingRound, report_on
from games.rules.beginnings import Begin
from games.rules.history import log_of
from games.rules.proof import prove
from games.rules.rewinds import before_drop
from tests.support.table import Table, refused, seat

AT = datetime(2027, 1, 9, 20, 4, 11, 482_000, tzinfo=timezone(timedelta(hours=1)))
WAITING = WaitingRound(AT, "NOSEHRATIL", (WaitingCall(1, "NOSE", 40), WaitingCall(2, "HORSE", 35)))
TIME = c.CallTime(reason="Time")


def test_a_call_of_time_waits_for_a_round_that_has_begun():
    table = Table().send(Begin()).referee(TIME)
    assert table.game.phase == "drawing"
    assert table.example_round().play.ended == "time"


def test_a_beginning_that_is_withdrawn_lets_time_end_the_game():
    table = Table().send(Begin()).referee(TIME)
    with refused("beginning_unchanged"):
        table.send(Begin())
    assert table.send(Begin(withdrawn=True)).play.ended == "time"


def test_a_beginning_outlasts_the_fixing_of_the_round_before_but_not_a_referees_rewind():
    table = Table().example_round().send(Begin()).referee(TIME)
    table.send(c.Rewind(before_drop(table.game))).example_round()
    assert table.game.phase == "drawing"
    assert not table.referee(c.Rewind(1, "Start again")).game.begun


def test_a_round_is_entered_afresh_only_while_nothing_else_would_go_with_it():
    table = Table(players=3).drop("NOSEHRATILCD").call(1, "NOSE").call(2, "HORSE").bust(3).score(1, 2)
    assert before_drop(table.game) == 1
    assert before_drop(table.send(c.Forfeit("Bus", seat=3)).game) is None
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1)
    assert before_drop(table.game) == 1
    assert before_drop(table.rule("valid").game) is None
    table = Table().example_round().example_round()
    assert before_drop(table.send(c.Rewind(before_drop(table.game))).game) is None


def test_only_the_first_event_of_an_offline_command_holds_the_pads_time():
    table = Table().send(c.Draw(tiles="NOSEHRATIL", offline_at=AT)).call(1, "NOSE")
    times = [msgspec.to_builtins(entry.event).get("offline_at") for entry in log_of(table.game)]
    assert times == [None, "2027-01-09T19:04:11.482Z", None, None, None]
    assert prove(log_of(table.game)).version == 5


def test_a_players_own_time_is_not_kept():
    table = Table(mode="online").send(c.Draw(offline_at=AT), seat(1))
    assert "offline_at" not in msgspec.to_builtins(table.game.entries[0].event)


def test_a_time_that_cannot_be_shown_is_refused():
    never = datetime(1, 1, 1, tzinfo=UTC)
    with refused("bad_time"):
        Table().send(c.Draw(tiles="NOSEHRATIL", offline_at=never))
    with refused("bad_time"):
        Table().send(Report((WaitingRound(never, "", ()),)))


def test_a_reported_verdict_decides_nothing():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1)
    case = table.game.cases[0].id
    table.send(Report((), case, "invalid")).send(Report((WAITING,), case, "invalid"))
    assert (table.busts, table.game.cases[0].id) == ({}, case)
    assert report_on(table.game, case).event.rounds == (WAITING,)
    with refused("bad_choice"):
        table.send(Report((), case, "lifted"))
    assert table.rule("valid").points == [40, 0]
    with refused("case_closed"):
        table.send(Report((), case, "valid"))


@pytest.mark.parametrize("allowed", [0, 1, 2])
def test_past_a_call_of_time_just_the_rounds_that_the_referee_allows_are_played(allowed):
    table = Table().referee(TIME).send(Report((WAITING, WAITING)))
    assert table.game.cases[0].options == ("2", "1", "0")
    with refused("game_held"):
        table.send(c.Confirm())
    with refused("wrong_phase"):
        table.send(c.Settle(table.game.cases[0].id, "2"))
    table.rule(str(allowed))
    for _ in range(allowed):
        table.example_round()
    assert table.play.ended == "time"
    with refused("wrong_phase"):
        table.drop("NOSEHRATIL")
    assert prove(log_of(table.game)).points(1) == 40 * allowed


def test_a_report_names_rounds_and_real_seats():
    with refused("nothing_to_report"):
        Table().send(Report())
    with refused("unknown_seat"):
        Table().send(Report((WaitingRound(AT, "", (WaitingCall(3, "RAT", 30),)),)))
