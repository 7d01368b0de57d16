from eventlog.facts import Actor
from games.rules import commands as c
from games.rules.actions import actions
from games.rules.history import log_of
from games.rules.proof import prove
from games.rules.protests import Protest
from tests.support.table import Table, refused

SUE_KEEPS_SCORE = Actor("table", "p1")


def ended():
    return Table(countersigned=True).example_round().send(c.End("The hall closes"))


def test_a_second_player_signs_and_the_scorekeeper_cannot():
    table = ended()
    assert "confirmations" in actions(table.game, SUE_KEEPS_SCORE)
    for witness in (None, 1):
        with refused("witness_required"):
            table.send(c.Confirm(witness), SUE_KEEPS_SCORE)
    table.send(c.Confirm(witness=2), SUE_KEEPS_SCORE)
    assert table.game.entries[0].event.witness == 2
    assert prove(log_of(table.game)).result.totals == (40, 35)


def test_an_objection_records_the_result_under_protest_and_opens_a_case():
    table = ended().send(Protest(seat=2)).send(c.Confirm())
    assert table.game.phase == "finished"
    assert [case.kind for case in table.game.cases] == ["protest"]


def test_a_referee_needs_no_signature_and_nor_does_the_last_player_left():
    assert ended().referee(c.Confirm()).game.phase == "finished"
    alone = Table(countersigned=True).send(c.Forfeit("The last bus", seat=2))
    assert alone.send(c.Confirm(), SUE_KEEPS_SCORE).game.phase == "finished"
