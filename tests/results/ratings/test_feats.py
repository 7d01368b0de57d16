import pytest

from games.rules import commands as c
from games.rules.dockets import dockets_of
from games.rules.protests import Protest
from results.ratings.rules.feats import feats_of
from tests.support.table import Table


def best_words(table):
    feats = feats_of(table.game, {"LATER", "NOSE"}.__contains__)
    return [word for each in feats.values() for word, _ in each.best_words]


def called(word, **options):
    return Table(**options).drop("NOSKERATLI").call(1, word).bust(2)


def test_an_unchallenged_word_must_be_listed():
    assert best_words(called("NOSE").score(1)) == ["NOSE"]
    assert best_words(called("NOSKERT").score(1)) == []


def test_a_ruling_counts_for_more_than_the_list():
    assert best_words(called("NOSKERT").challenge(2, 1).rule("valid")) == ["NOSKERT"]
    assert best_words(called("NOSE").challenge(2, 1).rule("invalid")) == []


@pytest.mark.parametrize("points", [None, (-40, 0)])
@pytest.mark.parametrize("rules_version", [1, 2, 3])
def test_a_word_that_a_protest_turned_is_no_best_word(rules_version, points):
    table = called("NOSE", rules_version=rules_version).challenge(2, 1).rule("valid")
    table.send(Protest(min(dockets_of(table.game)), seat=1))
    table.referee(c.Rule(table.game.protests[-1].id, "reversed", "Mistaken", points))
    assert best_words(table) == []
    assert [each.challenges_won for each in feats_of(table.game, bool).values()] == [0, 1]
