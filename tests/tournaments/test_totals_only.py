"""A table that keeps score on paper enters just its totals."""

import pytest

from tests.support.api import problem
from tests.support.browsing import Page
from tests.support.tournament import ApiTournament

TYPED = {"seat": 1, "witness": 2, "totals": [285, 310, 285], "cards": [3, 1, 2]}


class TotalsTable:
    def __init__(self, club, **options):
        self.cup = ApiTournament(club, players=3, table_size=3, **options)
        [self.table] = self.cup.next_round()
        self.pad = self.cup.holder(1)

    def enter(self, **changes):
        return self.cup.order(self.table, "totals", self.pad, **TYPED | changes)

    def order(self, name, by=None, **body):
        assert self.cup.order(self.table, name, by, **body).status_code == 201

    def game(self):
        return self.pad.get(f"/games/{self.table['game']}").json()

    def standing(self):
        rows = {row["entrant"]: (row["rank"], row["score"]) for row in self.cup.read("standings")}
        return [rows[entrant] for entrant in self.table["entrants"]]


@pytest.fixture
def table(club):
    return TotalsTable(club, totals_only=True)


def test_totals_count_with_the_fewest_cards_ahead_and_the_log_says_who_vouched(club, table):
    names = [seat["display_name"] for seat in table.game()["seats"]]
    assert table.enter().status_code == 201
    assert table.standing() == [(3, 285), (1, 310), (2, 285)]
    trail = [each["sentence"] for each in club.director.get("/audit", game=table.table["game"]).json()["results"]]
    vouched = f"{names[0]} typed the totals from paper, and {names[1]} confirmed them: {names[0]} 285 with 3 cards"
    assert any(vouched in sentence for sentence in trail)
    history = club.director.get(f"/players/{table.table['entrants'][1]}/games").json()["results"]
    assert [(each["game"], each["on_paper"]) for each in history] == [(table.table["game"], True)]
    assert "From paper 285 310 285" in Page(club.signed_in("referee"), f"/games/{table.table['game']}").text
    table.cup.do("closings")
    assert club.director.post("/verifications").json()["intact"]


def test_it_is_off_by_default_and_a_change_reaches_the_games_under_way(club):
    table = TotalsTable(club)
    assert problem(table.enter()) == (409, "totals_not_allowed")
    assert table.cup.do("settings", totals_only=True)["totals_only"]
    assert "totals" in table.game()["actions"]
    table.cup.do("settings", totals_only=False)
    assert "totals" not in table.game()["actions"]
    assert problem(table.enter()) == (409, "totals_not_allowed")
    in_a_batch = {"commands": [{"name": "totals-allowances", "body": {}}]}
    assert problem(table.cup.order(table.table, "batches", table.pad, **in_a_batch)) == (400, "malformed")


def test_a_reopened_game_follows_the_setting_of_today(club, table):
    table.enter()
    table.cup.do("settings", totals_only=False)
    table.order("rewinds", reason="A slip")
    assert problem(table.enter()) == (409, "totals_not_allowed")
    assert club.director.post("/verifications").json()["intact"]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"witness": None}, "witness_required"),
        ({"witness": 1}, "witness_required"),
        ({"witness": 4}, "unknown_seat"),
        ({"totals": [285, 310]}, "bad_scores"),
        ({"totals": [285, -5, 285]}, "bad_scores"),
        ({"cards": [3, 101, 2]}, "bad_scores"),
    ],
)
def test_bad_totals_write_nothing(table, changes, code):
    before = table.game()["version"]
    assert problem(table.enter(**changes)) == (422, code)
    assert table.game()["version"] == before


def test_a_table_overwrites_no_result_and_staff_correct_it_in_each_way(table):
    table.enter()
    assert problem(table.enter(totals=[400, 310, 285])) == (409, "wrong_phase")
    assert problem(table.cup.order(table.table, "rewinds", table.pad)) == (403, "referee_only")
    table.order("adjustments", seat=1, points=30, reason="A slip")
    assert table.standing() == [(1, 315), (2, 310), (3, 285)]
    assert table.cup.paper(1, table.table, 100, 200, 300, reason="A slip").status_code == 201
    assert problem(table.enter()) == (409, "wrong_phase")
    assert table.standing() == [(3, 100), (2, 200), (1, 300)]


def test_a_call_for_the_referee_and_a_penalty_both_outlast_the_totals(table):
    table.order("beginnings", table.pad)
    table.order("summonses", table.pad)
    table.order("adjustments", seat=2, points=-30, reason="Misconduct")
    game = table.enter().json()["game"]
    assert ([case["kind"] for case in game["cases"]], game["round_begun"]) == (["summons"], 0)
    assert [seat["total"] for seat in game["seats"]] == [285, 280, 285]
    assert problem(table.cup.send("rounds")) == (409, "tables_open")


def test_totals_do_not_replace_rounds_that_are_on_record(table):
    table.order("draws", table.pad, tiles="NOSEHRATILCD")
    for seat in (1, 2, 3):
        table.order("busts", table.pad, seat=seat, cause="pass")
    assert problem(table.enter()) == (409, "rounds_recorded")


def test_totals_are_taken_after_a_call_of_time_and_a_leaver_comes_last(table):
    table.order("forfeits", seat=2, reason="The last bus")
    table.cup.do("time-calls")
    assert problem(table.enter()) == (409, "seat_forfeited")
    assert [seat["place"] for seat in table.enter(witness=3).json()["game"]["seats"]] == [2, 3, 1]


def test_a_copy_keeps_the_setting(table):
    assert table.cup.do("copies", name="Spring Open")["totals_only"]


def test_a_referee_puts_a_number_of_cards_right_and_the_places_follow(club, table):
    table.enter()
    table.order("adjustments", seat=1, cards=1, reason="Recorded wrongly")
    assert table.standing() == [(2, 285), (1, 310), (3, 285)]
    assert "From paper" in Page(club.signed_in("referee"), f"/games/{table.table['game']}").text
    assert club.director.post("/verifications").json()["intact"]
