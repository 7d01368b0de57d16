"""What `/check` and its route say of a signed result, after whatever came next."""

import pytest
from django.test import Client

from tests.support.api import Api
from tests.support.tournament import ApiTournament
from tournaments.models import TournamentRow

REVERSAL = {"choice": "reversed", "points": [0, 15]}


@pytest.fixture
def cup(club):
    return ApiTournament(club, players=4, table_size=2)


@pytest.fixture
def table(cup):
    """Seat 1 has won by 40 to 30."""
    cup.play_round()
    return cup.read("rounds/1")["tables"][0]


def check(head):
    """The route's answer, which the page must agree with. Neither names anybody."""
    answer = Api(None).get(f"/public/certificates/{head}")
    page = Client().get("/check", {"hash": head}).text
    checked = answer.json()
    assert ("This result stands" in page) == checked["result_stands"] == (checked["fate"] == "stands")
    assert ("A protest waits" in page) == checked["under_protest"]
    assert all(change.replace("'", "&#x27;") in page for change in checked["changes"])
    assert bool(checked["changes"]) != checked["result_stands"]
    assert not [name for name in ("Player ", "Director", "Winter") if name in page + answer.text]
    return checked


def protest(cup, table):
    return cup.order(table, "protests", seat=2, note="Miscounted").json()["game"]["cases"][0]["id"]


def close(cup):
    cup.do("closings")
    return TournamentRow.objects.get(pk=cup.id).head


def test_a_result_stands_through_a_protest_that_fails_a_warning_and_a_remark(cup, table):
    case = protest(cup, table)
    checked = check(table["head"])
    assert (checked["result_stands"], checked["under_protest"], checked["current"]) == (True, True, False)
    cup.order(table, "rulings", case=case, choice="stands", reason="It was right")
    cup.order(table, "warnings", seat=2, reason="Rude")
    cup.api.post("/remarks", {"stream": table["game"], "seq": case, "text": "Noted"})
    checked = check(table["head"])
    assert (checked["result_stands"], checked["under_protest"]) == (True, False)
    assert check(checked["newer"])["current"]


def test_a_protest_that_succeeds_says_what_changed(cup, table):
    cup.order(table, "rulings", case=protest(cup, table), choice="reversed", points=[0, 15], reason="Recounted")
    assert check(table["head"])["changes"] == [
        "It was corrected.",
        "Seat 1 was 1st with 40, and is now 2nd with 40.",
        "Seat 2 was 2nd with 30, and is now 1st with 45.",
    ]


def test_a_reopened_game_has_no_result_until_it_finishes_the_same_again(cup, table):
    cup.order(table, "rewinds", reason="Look again")
    assert check(table["head"])["fate"] == "reopened"
    cup.order(table, "confirmations")
    assert check(table["head"])["result_stands"]


def test_a_void_game_counts_for_nothing(club):
    game = club.game().play("endings", reason="Late").play("confirmations")
    head = game.events()[-1]["hash"]
    game.play("voidings", club.referee, reason="Wrong players")
    assert check(head)["fate"] == "voided"


def test_a_paper_result_is_compared_seat_by_seat(cup, table):
    backwards = table | {"entrants": table["entrants"][::-1]}
    cup.paper(1, backwards, 35, 40, reason="From the slip")
    checked = check(table["head"])
    assert (checked["fate"], checked["changes"][1:]) == ("paper", ["Seat 2 was 2nd with 30, and is now 2nd with 35."])
    cup.paper(1, table, 40, 30, reason="It was right after all")
    assert check(table["head"])["result_stands"]


def test_standings_stand_after_a_reopening_that_changed_no_result(cup, table):
    head = close(cup)
    cup.do("reopenings", reason="A complaint")
    assert check(head)["fate"] == "reopened"
    cup.order(table, "rulings", case=protest(cup, table), choice="stands", reason="It was right")
    newer = close(cup)
    checked = check(head)
    assert (checked["result_stands"], checked["newer"]) == (True, newer)


def test_corrected_standings_say_which_ranks_moved(cup, table):
    head = close(cup)
    cup.do("reopenings", reason="A complaint")
    cup.order(table, "adjustments", seat=2, points=100, reason="Recounted")
    close(cup)
    checked = check(head)
    assert checked["fate"] == "corrected"
    assert "A player who was 3rd is now 1st." in checked["changes"]


@pytest.mark.parametrize(("ruling", "fate"), [({"choice": "stands"}, "stands"), (REVERSAL, "corrected")])
def test_closed_standings_stand_until_a_late_protest_changes_them(cup, table, ruling, fate):
    head = close(cup)
    case = protest(cup, table)
    checked = check(head)
    assert (checked["result_stands"], checked["under_protest"]) == (True, True)
    cup.order(table, "rulings", case=case, reason="Looked again", **ruling)
    checked = check(head)
    assert (checked["fate"], checked["under_protest"]) == (fate, False)
    assert check(table["head"])["fate"] == fate


def test_a_protest_against_a_paper_result_shows_for_its_game_and_its_tournament(cup, table):
    cup.paper(1, table, 40, 35, reason="From the slip")
    head = close(cup)
    assert not check(head)["under_protest"]
    cup.do("protests", against=cup.read("rounds/1")["tables"][0]["paper_seq"], note="Misread")
    assert check(head)["under_protest"]
    assert check(table["head"])["under_protest"]
