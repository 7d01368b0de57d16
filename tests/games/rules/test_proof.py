import pytest
from msgspec.structs import replace

from eventlog.facts import Actor
from games.rules.history import log_of
from games.rules.proof import Disproved, prove
from tests.support.table import Table


def disproved_at(log, **options):
    with pytest.raises(Disproved) as caught:
        prove(log, **options)
    return caught.value.seq


def test_a_changed_score_is_disproved():
    log = log_of(Table().example_round().game)
    log[6] = replace(log[6], event=replace(log[6].event, points=45))
    assert disproved_at(log) == 7


def test_half_a_command_is_disproved():
    log = log_of(Table().example_round().game)
    assert disproved_at(log[:-1]) == len(log)


def challenged():
    return log_of(Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1).rule("valid").game)


def test_a_ruling_by_the_table_is_disproved():
    assert disproved_at([replace(entry, actor=Actor("table", "pad")) for entry in challenged()]) == 8


def test_a_verdict_is_checked_only_against_a_word_list():
    assert prove(challenged()).points(1) == 40
    assert disproved_at(challenged(), is_word=lambda word: False) == 8
