"""An answer says what is so, at the moment that it is given."""

from tests.support.tournament import ApiTournament


def test_a_table_played_on_paper_is_listed_with_its_result(club):
    cup = ApiTournament(club, players=2)
    [table] = cup.next_round()
    cup.paper(1, table, 285, 310)
    [game] = club.viewer.get("/games", player=table["entrants"][0]).json()["results"]
    assert game["on_paper"]
    assert [(seat["score"], seat["place"]) for seat in game["seats"]] == [(285, 2), (310, 1)]


def test_the_answer_to_a_confirmation_has_no_round_clock_left(club):
    cup = ApiTournament(club, players=2)
    [table] = cup.next_round()
    cup.do("clocks", minutes=30)
    assert cup.order(table, "endings", reason="Late").json()["game"]["notice"]["ends_at"]
    confirmed = cup.order(table, "confirmations").json()["game"]
    assert confirmed["notice"]["ends_at"] is None
    assert confirmed == cup.game(table)


def test_a_scorekeeper_gets_from_the_route_just_the_tokens_that_the_page_shows(club):
    pages = club.signed_in("scorekeeper")
    for mode, is_shown in (("table", True), ("online", False)):
        game = club.game(mode=mode)
        assert ("kfl_" in pages.get(game.path).text) == is_shown
        assert ("kfl_" in club.scorekeeper.get(f"{game.path}/tokens").text) == is_shown
