"""What a tournament tells its tables and players, and what they tell it."""

from tests.support.api import problem
from tests.support.tournament import ApiTournament


def briefing(cup, holder):
    told = cup.holder(holder).get("/link").json()["tournament"]
    return told["status"], told["next_round"]


def test_a_player_is_told_where_they_stand_from_entry_to_the_close(club):
    cup = ApiTournament(club, players=3, mode="online", table_size=2, rounds=2)
    assert briefing(cup, cup.entrants[0]) == ("not_started", "coming")
    (table,) = cup.next_round()
    (resting,) = set(cup.entrants) - set(table["entrants"])
    assert briefing(cup, resting) == ("bye", "coming")
    assert briefing(cup, table["entrants"][0]) == ("playing", "coming")
    cup.order(table, "endings", reason="Test")
    (table,) = cup.next_round()
    (resting,) = set(cup.entrants) - set(table["entrants"])
    cup.do("messages", text="Tea at eight")
    assert briefing(cup, resting) == ("bye", "possible")
    assert cup.holder(resting).get("/link").json()["tournament"]["message"] == "Tea at eight"
    cup.order(table, "endings", reason="Test")
    cup.do("closings")
    assert briefing(cup, resting) == ("closed", "none")


def test_a_table_played_on_paper_shows_its_result_and_is_not_called_void(club):
    cup = ApiTournament(club, players=3)
    (table,) = cup.next_round()
    cup.paper(1, table, 180, 215, 150)
    assert cup.game(table)["notice"]["paper"] == [
        {"total": 180, "place": 2},
        {"total": 215, "place": 1},
        {"total": 150, "place": 3},
    ]
    for path, says in (("/tables", "On paper"), (f"/watch/{table['game']}", "entered from paper")):
        page = club.signed_in("referee").get(path).content.decode()
        assert says in page
        assert ">215<" in page
        assert "Void" not in page


def test_a_table_that_has_begun_is_not_reseated(club):
    cup = ApiTournament(club, players=6)
    first, second = cup.next_round()
    move = [{"entrant": first["entrants"][0], "table": second["number"]}]
    cup.order(first, "beginnings", by=cup.holder(first["number"]))
    assert problem(cup.send("rounds/1/moves", moves=move)) == (409, "table_has_begun")
    cup.order(first, "beginnings", by=cup.holder(first["number"]), withdrawn=True)
    cup.do("rounds/1/moves", moves=move)
