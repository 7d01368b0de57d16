"""A verdict on a word stands until a referee changes it."""

import pytest

from games.rules import commands as c
from games.rules.dockets import dockets_of
from games.rules.history import log_of
from games.rules.previews import preview_ruling
from games.rules.proof import prove
from games.rules.struck import struck_out
from tests.support.table import WORDS, Table, refused, seat


def timed_out(word="NOSHT", **options):
    return Table(3, **options).drop("NOSEHRATILCD").call(1, word).call(2, "TRAIL").bust(3, "timeout")


def lift(table, number=3):
    return table.send(c.Appeal(seat=number)).rule("lifted")


def struck_types(table):
    return [entry.event.type for entry in log_of(table.game) if entry.seq in struck_out(table.game)]


def listed_first(table):
    preview = preview_ruling(table.game, table.game.cases[0], "lifted", table.world)
    return [entry.event for entry in preview.struck_decisions]


@pytest.mark.parametrize("judge", ["referee", "dictionary"])
def test_an_invalid_word_does_not_score_after_a_timeout_is_lifted(judge):
    table = timed_out(judge=judge).challenge(2, 1)
    if judge == "referee":
        table.rule("invalid")
    lift(table).call(3, "CHILD")
    with refused("word_not_open"):
        table.score(1)
    assert table.score(2, 3).points == [0, 50, 40]
    assert prove(log_of(table.game), WORDS.__contains__).points(1) == 0


def test_a_valid_word_scores_again_and_its_challenger_stays_bust():
    table = lift(timed_out("NOSE").challenge(2, 1).rule("valid")).call(3, "CHILD").score(3)
    assert (table.points, table.busts) == ([40, 0, 50], {2: "challenge"})


def test_a_challenge_that_cost_nothing_while_bust_costs_nothing_afterwards():
    table = lift(timed_out("NOSE").challenge(3, 1).rule("valid")).call(3, "CHILD").score(2, 3)
    assert table.points == [40, 50, 40]


def test_lifting_one_lost_challenge_keeps_the_verdict_on_a_later_word():
    table = Table(3).drop("NOSEHRATILCD").call(1, "NOSHT").call(2, "TRALC").call(3, "CHILD")
    table.challenge(3, 1).rule("invalid").challenge(3, 2).rule("invalid")
    assert lift(table, 1).points == [50, 0, 0]
    assert table.game.phase == "drawing"


def test_a_verdict_outlives_two_lifted_busts():
    table = Table(4).drop("NOSEHRATILCD").call(1, "NOSHT").call(2, "TRAIL")
    table.referee(c.Bust("timeout", seat=3)).bust(4, "timeout").challenge(2, 1).rule("invalid")
    lift(lift(table, 4), 3).call(3, "CHILD").call(4, "RAT")
    assert table.busts == {1: "challenge"}


def test_online_the_verdict_is_kept_too():
    table = Table(3, "online", drop_seconds=0).wait(120)
    letters = "".join(tile.letter for tile in table.play.round.board).replace("*", "")
    table.send(c.CallWord(letters[:5]), seat(1)).send(c.CallWord(letters[:4]), seat(2))
    table.send(c.StartTimer(), seat(1)).wait(15).send(c.Challenge(1), seat(2))
    table.send(c.Appeal(), seat(3)).rule("lifted").wait(15)
    assert table.busts == {1: "challenge", 3: "timeout"}
    assert prove(log_of(table.game), WORDS.__contains__, table.seed).version == table.game.version


def test_only_a_referee_can_amend_a_word_that_has_its_verdict():
    table = lift(timed_out().challenge(2, 1).rule("invalid"))
    with refused("too_late_to_amend"):
        table.send(c.Amend(word="NOSE", seat=1))
    assert table.referee(c.Amend(word="NOSE", seat=1)).call(3, "CHILD").score(1).points[0] == 40


def test_neither_the_appeal_nor_the_kept_ruling_is_struck_out():
    table = lift(timed_out().challenge(2, 1).rule("invalid"))
    assert struck_types(table) == ["player_busted", "player_busted"]
    assert [docket.status for docket in dockets_of(table.game).values()] == ["decided", "decided"]


def test_the_decisions_that_lifting_would_strike_are_listed_first():
    table = timed_out().challenge(2, 1).rule("invalid").referee(c.Bust("penalty", "Moved the tiles", seat=2))
    assert [event.cause for event in listed_first(table.send(c.Appeal(seat=3)))] == ["penalty"]


def test_a_game_of_rules_version_1_verifies_as_it_was_played_and_lists_the_ruling():
    table = timed_out(rules_version=1).challenge(2, 1).rule("invalid").send(c.Appeal(seat=3))
    assert [event.word for event in listed_first(table)] == ["NOSHT"]
    table.rule("lifted").call(3, "CHILD").score(1)
    assert prove(log_of(table.game)).points(1) == 50
