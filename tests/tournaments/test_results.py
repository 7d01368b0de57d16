import re

from games.models import GameRow
from tests.support.api import problem
from tests.support.tournament import ApiTournament


def test_correcting_an_old_game_changes_the_standings_and_no_pairing(club):
    cup = ApiTournament(club)
    old = cup.play_round()[0]
    later = cup.next_round()
    assert cup.points(old) == [6, 4, 2, 0]
    cup.order(old, "adjustments", seat=4, points=30, reason="Added up wrongly")
    assert cup.points(old) == [5, 2, 0, 5]
    assert cup.read("rounds/2")["tables"] == later


def test_a_reopened_game_leaves_the_standings_until_it_finishes_again(club):
    cup = ApiTournament(club)
    old = cup.play_round()[0]
    cup.next_round()
    cup.order(old, "rewinds", reason="Confirmed too soon")
    assert cup.points(old) == [0, 0, 0, 0]
    assert cup.order(old, "tokens").json()["table"]
    cup.order(old, "confirmations")
    assert cup.points(old) == [6, 4, 2, 0]


def test_a_paper_result_voids_the_game_keeps_its_record_and_counts_once(club):
    cup = ApiTournament(club, players=4)
    [table] = cup.next_round()
    cup.order(table, "draws", tiles="NOSEHRATILCD")
    assert problem(cup.paper(1, table, 1, 2, 3)) == (422, "bad_scores")
    assert [cup.paper(1, table, 1, 2, 3, 4).status_code for _ in range(2)] == [201, 201]
    assert [event["type"] for event in cup.read("events")].count("paper_result_entered") == 1
    assert (cup.points(table), cup.game(table)["phase"], cup.game(table)["round"]) == ([0, 2, 4, 6], "void", 1)


def test_replacing_a_result_needs_the_reason(club):
    cup = ApiTournament(club, players=4)
    [table] = cup.play_round()
    assert problem(cup.paper(1, table, 1, 2, 3, 4)) == (422, "reason_required")
    assert cup.game(table)["phase"] == "finished"
    cup.paper(1, table, 1, 2, 3, 4, reason="The slip says so")
    assert cup.points(table) == [0, 2, 4, 6]


def test_on_paper_fewer_cards_win_and_a_leaver_is_last(club):
    cup = ApiTournament(club, players=3)
    [table] = cup.next_round()
    rows = ({"total": 90, "forfeited": True}, {"total": 50, "cards": 2}, {"total": 50, "cards": 1})
    cup.do(
        "rounds/1/tables/1/results",
        scores=[row | {"entrant": each} for row, each in zip(rows, table["entrants"], strict=True)],
    )
    assert cup.points(table) == [0, 3, 6]


def test_a_closed_tournament_takes_no_correction_until_it_is_reopened(club):
    cup = ApiTournament(club, players=4)
    [table] = cup.play_round()
    cup.do("closings")
    before, fix = cup.game(table), {"seat": 4, "points": 99, "reason": "Late news"}
    for refused in (
        cup.order(table, "adjustments", **fix),
        cup.order(table, "voidings", reason="No"),
        cup.paper(1, table, 1, 2, 3, 4, reason="No"),
    ):
        assert problem(refused) == (409, "tournament_closed")
    assert cup.game(table) == before
    assert GameRow.objects.get().version == before["version"]
    assert problem(cup.send("reopenings")) == (422, "reason_required")
    cup.do("reopenings", reason="A slip was found")
    cup.order(table, "adjustments", **fix)
    assert cup.points(table) == [4, 2, 0, 6]


def test_the_director_orders_the_tie_breaks_and_each_row_names_its_own(club):
    cup = ApiTournament(club, players=4, table_size=2)
    rout, close = cup.next_round()
    cup.finish(rout, 100, 10), cup.finish(close, 200, 190)
    assert [cup.read("standings")[0][key] for key in ("entrant", "decided_by")] == [rout["entrants"][0], "share"]
    cup.do("settings", tie_breaks=["score"])
    assert [cup.read("standings")[0][key] for key in ("entrant", "decided_by")] == [close["entrants"][0], "score"]


def test_the_paper_page_keeps_the_order_in_which_players_left(club):
    cup, page = ApiTournament(club, players=3), club.signed_in("referee")
    [table] = cup.next_round()
    rows = zip(table["entrants"], ("", "2", "1"), strict=True)
    form = {
        f"{field}-{each}": value for each, left in rows for field, value in (("total", 9), ("cards", 0), ("left", left))
    }
    page.post(f"{cup.path}/rounds/1/tables/1", form)
    assert cup.points(table) == [6, 3, 0]
    assert re.findall(r'value="(\d)" selected', page.get(f"{cup.path}/rounds/1/tables/1").text) == ["2", "1"]
