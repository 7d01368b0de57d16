from datetime import timedelta

from games.rules import commands as c
from games.rules.clocks import deadline
from tests.support.table import Table, refused


def test_a_taken_word_names_who_has_it():
    with refused("word_taken") as caught:
        Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "nose")
    assert "Sue has already called NOSE" in caught.value.detail


def test_a_bust_players_word_stays_taken():
    table = Table(3).drop("NOSEHRATILCD").call(1, "NOSE").referee(c.Bust("penalty", "Peeked", seat=1))
    with refused("word_taken"):
        table.call(2, "NOSE")


def test_an_early_word_is_barred_to_its_caller_alone():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE", early=True)
    with refused("word_disqualified"):
        table.call(1, "NOSE")
    assert [call.seat for call in table.call(2, "NOSE").play.round.calls] == [2]


def test_only_a_referee_times_several_players():
    table = Table(3).drop("NOSEHRATILCD").call(1, "NOSE")
    with refused("several_still_to_call"):
        table.bust(2, "timeout")
    table.referee(c.StartTimer()).bust(2, "timeout").bust(3, "timeout")
    assert table.busts == {2: "timeout", 3: "timeout"}


def test_a_tables_timer_is_only_shown_and_starts_afresh_after_a_pause():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").send(c.StartTimer()).wait(10)
    assert deadline(table.game).at == table.now + timedelta(seconds=5)
    assert deadline(table.referee(c.Pause("Fire alarm")).game) is None
    table.wait(60).referee(c.Resume("All clear"))
    assert deadline(table.game).at == table.now + timedelta(seconds=15)
    assert table.wait(60).call(2, "HORSE").game.phase == "scoring"
