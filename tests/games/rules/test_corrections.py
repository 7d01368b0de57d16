import pytest

from games.rules import commands as c
from games.rules.dockets import dockets_of
from games.rules.equipment import TileSet
from games.rules.events import CorrectedWord, Fix
from games.rules.fixes import tiles_to_go_with
from games.rules.history import log_of
from games.rules.proof import prove
from games.rules.protests import Protest
from games.rules.rewinds import before_drop
from games.rules.struck import struck_out
from tests.support.table import Table, refused

SHORT_SET = TileSet("A" * 22, (0, 5, 10))


def fix(table, **slip):
    table.send(c.Correct(**slip))
    assert prove(log_of(table.game)).play == table.play
    return table


def referees_fix(table, **slip):
    return table.referee(c.Correct(reason="Recorded wrongly", **slip))


def with_a_slip(**options):
    """RAT was typed as RAN, which took the N from NOSE. Two rounds of 40 and 35 follow."""
    table = Table(**options).drop("NOSEHRATIL").call(1, "RAN").call(2, "NOSE").score(1, 2)
    return table.example_round().example_round()


def cards(table):
    return [seat.cards for seat in table.play.seats]


def test_a_word_of_the_first_round_is_fixed_in_the_third_and_later_play_is_kept():
    table = with_a_slip()
    assert (table.points, table.play.pouch) == ([110, 105], 72)
    fix(table, of_round=1, seat=1, word="RAT")
    assert (table.points, table.play.pouch, table.play.round.number) == ([110, 110], 71, 3)
    assert table.written == ["round_corrected", "play_restated"]
    assert struck_out(table.game) == set()


def test_an_earlier_round_is_fixed_while_a_challenge_waits():
    table = fix(
        with_a_slip().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1), of_round=1, order=(2, 1)
    )
    assert table.rule("valid").points == [145, 110]


def test_a_word_and_its_tile_are_fixed_together():
    table = Table().drop("RANHOSEILC").call(1, "RAN").call(2, "HOSE").score(1, 2)
    with refused("correction_conflicts"):
        fix(table, seat=1, word="RAW")
    tiles = tiles_to_go_with(table.play.round, Fix(1, (CorrectedWord(1, "RAW", "RAN"),)), table.game.setup.tile_set)
    assert tiles == "RAW1HOSEILC"
    assert cards(fix(table, seat=1, word="RAW", tiles=tiles)) == [1, 0]


def test_a_tile_that_another_word_needs_is_not_offered_in_exchange():
    table = Table().drop("RANHOSEILC").call(1, "RAN").call(2, "NOSE").score(1, 2)
    slip = Fix(1, (CorrectedWord(1, "RAT", "RAN"),))
    assert tiles_to_go_with(table.play.round, slip, table.game.setup.tile_set) == "RANHOSEILC"


def test_two_players_words_change_places():
    words = (c.SeatWord(1, "HORSE"), c.SeatWord(2, "NOSE"))
    assert fix(Table().example_round(), words=words, order=(2, 1)).points == [35, 40]


def test_a_forgotten_lightning_tile_goes_to_the_first_word():
    table = fix(with_a_slip(), of_round=2, tiles="NOSEHRATI*")
    assert (table.play.lightning, table.play.pouch) == (1, 71)


def test_cards_that_a_fix_frees_go_to_a_later_word_that_found_the_deck_short():
    table = Table(tile_set=TileSet("A" * 90, (0, 5, 10)))
    table.drop("N3OSEHRATIL").call(1, "NOSE").bust(2).score(1).drop("N2OSEHRATIL").call(2, "NOSE").bust(1).score(2)
    assert cards(fix(table, of_round=1, tiles="N1OSEHRATIL")) == [1, 2]


def test_a_lost_challenge_stays_lost_when_another_word_is_fixed():
    table = Table(3).drop("GRINSTAEHOLC").call(1, "GRIN").call(2, "RAT").call(3, "HOLE")
    table.score(1).challenge(3, 2).rule("valid")
    fix(table, seat=1, word="GRINS")
    assert (table.points, table.busts) == ([50, 25, 0], {3: "challenge"})


def test_a_settled_tie_keeps_its_order_when_a_third_word_is_fixed():
    table = Table(3).drop("NOSEHRATILCD").call(1, "NOSE").call(2, "HORSE", tied=True).call(3, "LID")
    table.rule("2,1").score(2, 1, 3)
    assert fix(table, seat=3, word="CLAD").points == [25, 50, 40]
    assert table.game.cases == ()


def test_a_penalty_after_scoring_still_leaves_its_flips():
    table = Table().drop("NOSEHRATIL").call(1, "NOS").call(2, "HORSE").score(1)
    table.referee(c.Bust("penalty", "Peeked", seat=1)).score(2)
    assert fix(table, seat=1, word="NOSE").points == [0, 35]


def test_a_tile_is_fixed_while_a_tie_is_open():
    table = fix(Table().drop("NOSEHRATIX").call(1, "NOSE").call(2, "TRAIL", tied=True), tiles="NOSEHRATIL")
    assert [case.kind for case in table.game.cases] == ["tie"]
    assert table.play.round.board[-1].letter == "L"


def test_a_word_is_not_changed_under_its_open_challenge():
    with refused("game_held"):
        fix(Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1), seat=1, word="RAT")


def test_a_word_that_moves_behind_an_unscored_one_is_scored_again():
    table = fix(Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").score(1), order=(2, 1))
    assert table.points == [0, 0]
    assert table.score(2, 1).points == [25, 50]


def test_a_bust_that_the_slip_caused_becomes_a_score():
    table = Table().drop("NOSEHRATIX").call(1, "NOSE").call(2, "TRAIL").score(1).bust(2, "unmakeable")
    assert fix(table, tiles="NOSEHRATIL").points == [40, 50]


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        ({"tiles": "NOSEXRATIL"}, "correction_conflicts"),
        ({"tiles": "NOSE"}, "wrong_tile_count"),
        ({"seat": 1, "word": "HORSE"}, "word_taken"),
        ({"seat": 1, "word": "NO"}, "word_too_short"),
        ({"seat": 3, "word": "RAT"}, "unknown_seat"),
        ({"order": (1, 1)}, "bad_order"),
        ({"of_round": 2, "order": (2, 1)}, "bad_round"),
    ],
)
def test_a_fix_that_cannot_be_right_is_refused(slip, code):
    with refused(code):
        fix(Table().example_round(), **slip)


def test_in_an_official_game_an_old_fix_waits_for_the_desk_and_play_goes_on():
    table = fix(with_a_slip(official=True), of_round=1, seat=1, word="RAT").example_round()
    assert (table.points, table.game.cases[0].options) == ([150, 140], ("accepted", "refused"))
    with refused("already_requested"):
        fix(table, of_round=1, order=(2, 1))
    assert table.rule("accepted", reason="").points == [150, 145]
    assert prove(log_of(table.game)).play == table.play


def test_in_an_official_game_the_table_fixes_the_previous_round_unless_a_ruling_followed():
    assert fix(with_a_slip(official=True), of_round=2, order=(2, 1)).points == [95, 120]
    table = Table(official=True).example_round().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE")
    fix(table.challenge(2, 1).rule("valid"), of_round=1, order=(2, 1))
    assert (table.rule("refused").points, table.game.cases) == ([80, 35], ())


def test_a_request_is_not_granted_on_a_round_that_has_changed():
    table = fix(with_a_slip(official=True), of_round=1, seat=1, word="RAT")
    referees_fix(table, of_round=1, seat=1, word="RAIL")
    with refused("correction_conflicts"):
        table.rule("accepted")


@pytest.mark.parametrize(("verdict", "points"), [("valid", [40, 0]), ("invalid", [0, 50])])
def test_a_word_that_was_ruled_on_gets_a_verdict_of_its_own(verdict, points):
    table = Table().drop("NOSEHRATIL").call(1, "NSOE").call(2, "HORSE").challenge(2, 1).rule("invalid").score(2)
    fix(table, seat=1, word="NOSE")
    assert table.game.cases[0].options == ("valid", "invalid", "refused")
    assert (table.rule(verdict).points, table.play.pouch) == (points, 85)


def test_the_table_does_not_overrule_a_referee_on_a_tie():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE", tied=True).rule("1,2").score(1, 2)
    assert fix(table, order=(2, 1)).points == [40, 35]
    assert table.rule("accepted").points == [25, 50]


def near_the_end():
    """Two rounds of six tiles leave just enough for a third, which ends the game."""
    return with_a_slip(tile_set=SHORT_SET)


def test_a_referee_decides_when_the_game_would_have_ended_sooner():
    table = fix(near_the_end(), of_round=1, seat=1, word="RAT")
    assert table.game.cases[0].options == ("accepted", "shortened", "refused")
    assert (table.rule("accepted").points, table.game.phase) == ([110, 110], "revealing")
    table = fix(near_the_end(), of_round=1, seat=1, word="RAT").rule("shortened")
    assert (table.points, table.game.phase, table.play.round.number) == ([70, 75], "revealing", 2)
    assert prove(log_of(table.game)).play == table.play


def test_a_fix_ends_the_game_or_lets_it_go_on_as_the_pouch_says():
    table = Table(tile_set=SHORT_SET).drop("NOSEHRATIL").call(1, "RAN").call(2, "NOSE").score(1, 2).example_round()
    assert fix(table, of_round=1, seat=1, word="RAT").game.phase == "revealing"
    assert fix(table, of_round=1, seat=1, word="RAN").game.phase == "drawing"


def test_a_count_of_the_real_pouch_or_cards_is_not_changed_by_a_fix_to_what_came_before():
    table = with_a_slip().referee(c.Adjust(pouch=71, reason="Recount"))
    table.referee(c.Adjust(seat=1, cards=2, reason="Recount"))
    fix(table, of_round=1, seat=1, word="RAT", tiles="NOSEHRAT2IL")
    assert (table.play.pouch, cards(table)) == (71, [2, 0])


def test_only_a_referee_fixes_a_finished_game_and_the_places_follow():
    table = with_a_slip().send(c.End("The hall closes")).send(c.Confirm())
    with refused("referee_only"):
        fix(table, of_round=1, order=(2, 1))
    with refused("reason_required"):
        table.referee(c.Correct(of_round=1, order=(2, 1)))
    referees_fix(table, of_round=1, order=(2, 1))
    assert (table.game.result.totals, table.game.result.places) == ((105, 110), (2, 1))


def test_a_fix_outlives_an_undo_a_rewind_and_a_lifted_bust_in_later_play():
    table = with_a_slip()
    after_round_3 = table.game.version
    table.drop("NOSEHRATIL").call(1, "NOSE").bust(2, "timeout").score(1)
    fix(table, of_round=1, seat=1, word="RAT")
    assert table.undo().points == [110, 110]
    assert table.send(c.Appeal(seat=2)).rule("lifted").points == [110, 110]
    assert table.referee(c.Rewind(after_round_3, "Wrong table")).points == [110, 110]
    assert prove(log_of(table.game)).play == table.play


def test_a_rewind_to_just_before_a_fix_takes_it_back():
    table = with_a_slip()
    before = table.game.version
    fix(table, of_round=1, seat=1, word="RAT").referee(c.Rewind(before, "It was RAN"))
    assert (table.points, struck_out(table.game)) == ([110, 105], {before + 1, before + 2})


def test_a_fix_goes_with_its_round():
    table = fix(with_a_slip(), of_round=1, seat=1, word="RAT").referee(c.Rewind(1, "Wrong table"))
    assert table.drop("NOSEHRATIL").call(1, "RAN").call(2, "NOSE").score(1, 2).points == [30, 35]


def test_a_new_verdict_holds_when_its_word_is_scored_again():
    table = Table(3).drop("NOSEHRATILCD").call(1, "NSOE").call(2, "RAT").call(3, "CHILD").challenge(2, 1)
    fix(table.rule("invalid"), seat=1, word="NOSE").rule("valid")
    assert fix(table, order=(3, 1, 2)).score(3).points == [40, 0, 50]


def ruled_on_a_slip(ruling):
    table = Table().drop("NOSEHRATIL").call(1, "NOSH").call(2, "HORSE").challenge(2, 1).rule(ruling)
    return table.score(2) if table.play.open_call else table


def test_a_new_verdict_waits_for_a_challenge_that_it_would_cut_short():
    table = Table().drop("NOSEHRATIL").call(1, "NOSH").call(2, "HORSE").challenge(2, 1).rule("invalid")
    fix(table, seat=1, word="NOSE").challenge(1, 2)
    with refused("game_held"):
        table.rule("valid")


def test_a_new_verdict_takes_the_place_of_the_old_one_and_of_its_reversal():
    table = ruled_on_a_slip("valid")
    table.send(Protest(min(dockets_of(table.game)), seat=2)).rule("reversed")
    assert fix(table, seat=1, word="NOSE").rule("valid").points == [40, 0]


def test_it_is_the_new_verdict_that_can_be_protested():
    table = ruled_on_a_slip("invalid")
    table.send(Protest(min(dockets_of(table.game)), seat=1))
    [protest, request] = fix(table, seat=1, word="NOSE").game.cases
    table.referee(c.Rule(request.id, "valid"))
    with refused("no_such_ruling"):
        table.rule("reversed")
    assert table.rule("stands").send(Protest(request.id, seat=2)).rule("reversed").points == [0, 50]
    assert dockets_of(table.game)[protest.id].status == "decided"


@pytest.mark.parametrize(
    ("slip", "points"), [({"order": (2, 1, 3)}, [25, 0, 40]), ({"seat": 3, "word": "CHILD"}, [40, 0, 45])]
)
def test_a_fix_outlives_a_rewind_to_an_open_challenge(slip, points):
    table = Table(3).drop("NOSEHRATILCD").call(1, "NOSE").call(2, "HORSE").call(3, "CLAD").score(1, 2).challenge(2, 3)
    challenged = table.game.version
    referees_fix(table.rule("valid"), **slip)
    if table.game.cases:
        table.rule("valid")
    table.referee(c.Rewind(challenged, "To hear it again")).rule("valid")
    assert table.points == points
    assert prove(log_of(table.game)).play == table.play


def test_the_table_cannot_undo_its_way_past_a_referees_fix():
    table = referees_fix(Table().example_round(), seat=1, word="RAT")
    assert before_drop(table.game) is None
    with refused("referee_only"):
        table.undo()
    assert table.example_round().undo().points == [70, 45]


def test_a_fix_that_changes_nothing_leaves_the_round_unmarked():
    table = with_a_slip(official=True)
    play = table.play
    assert fix(table, of_round=1, seat=1, word="ran").play is play
    assert (table.game.cases, struck_out(table.game)) == ((), set())
