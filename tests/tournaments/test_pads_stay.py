"""No step takes a pad from a game that may have play on the phone, unless the director says so."""

from datetime import timedelta

import pytest

from eventlog import store
from games.models import OpenPad
from games.services.pads import MOST_PADS
from tests.support.api import problem
from tests.support.browsing import Page
from tests.support.tournament import ApiTournament


@pytest.fixture
def cup(club):
    cup = ApiTournament(club, players=9, table_size=3)
    cup.tables = cup.next_round()
    return cup


def report(cup, number, **body):
    answer = cup.order(cup.tables[number - 1], "pads", cup.holder(number), **{"pad": "a"} | body)
    assert answer.status_code == 200, answer.content


def fall_silent():
    OpenPad.objects.update(seen_at=store.now() - timedelta(seconds=11))


def games_at_pads(cup):
    return [cup.holder(number).get("/link").json()["game"] for number in (1, 2, 3)]


def swap(cup, one, other):
    pairs = [(one, other), (other, one)]
    return [{"entrant": cup.tables[at - 1]["entrants"][0], "table": to} for at, to in pairs]


@pytest.mark.parametrize("is_silent", [True, False])
@pytest.mark.parametrize("step", ["moves", "recalls"])
def test_a_pad_that_is_silent_or_holds_play_keeps_its_game_until_the_director_insists(cup, step, is_silent):
    report(cup, 1, holds_play=not is_silent)
    if is_silent:
        fall_silent()
    body = {"moves": swap(cup, 1, 2)} if step == "moves" else {}
    refused = cup.send(f"rounds/1/{step}", **body)
    assert problem(refused) == (409, "unsent_play")
    assert "table 1" in refused.json()["detail"]
    assert games_at_pads(cup) == [table["game"] for table in cup.tables]
    assert cup.game(cup.tables[0])["phase"] == "drawing"
    cup.do(f"rounds/1/{step}", **body, even_if_unsent=True)
    assert cup.game(cup.tables[0])["phase"] == "void"


def test_a_pad_that_is_in_touch_and_empty_or_at_another_table_stops_nothing(cup):
    report(cup, 1)
    report(cup, 3, holds_play=True)
    cup.do("rounds/1/moves", moves=swap(cup, 1, 2))
    moved = [now != table["game"] for now, table in zip(games_at_pads(cup), cup.tables, strict=True)]
    assert moved == [True, True, False]


def test_a_release_waits_for_a_pad_whose_game_was_finished_without_it(cup):
    report(cup, 1, holds_play=True)
    report(cup, 2, holds_play=True)
    cup.finish(cup.tables[0])
    cup.order(cup.tables[1], "endings", reason="Test")
    cup.order(cup.tables[1], "confirmations", cup.holder(2))
    cup.paper(1, cup.tables[2], 30, 20, 10)
    cup.do("rounds")
    refused = cup.send("rounds/2/release")
    assert problem(refused) == (409, "unsent_play")
    assert "table 1" in refused.json()["detail"]
    assert "table 2" not in refused.json()["detail"]
    report(cup, 1, holds_play=False)
    fall_silent()
    cup.do("rounds/2/release")


def test_the_directors_pages_ask_before_each_such_step(club, cup):
    report(cup, 1)
    fall_silent()
    director = club.signed_in("director")
    seats = Page(director, f"{cup.path}/rounds/1/seating")
    [field] = [name for name in seats.forms["seating"].choices if cup.tables[0]["entrants"][0] in name]
    asked = seats.press("Save the seats", **{field: "2"})
    assert "The pad of table 1 may hold play" in asked.text
    assert "The pad of table 1 may hold play" in Page(director, cup.path).press("Take back the release").text
    assert cup.game(cup.tables[0])["phase"] == "drawing"
    asked.press("Change the seats anyway")
    cup.tables = cup.read("rounds")[0]["tables"]
    assert [len(table["entrants"]) for table in cup.tables] == [2, 4, 3]

    report(cup, 1, holds_play=True)
    for table in cup.tables:
        cup.finish(table)
    cup.do("rounds")
    Page(director, cup.path).press("Release round 2").press("Release anyway")
    assert games_at_pads(cup) == [table["game"] for table in cup.read("rounds")[1]["tables"]]


def test_a_pad_learns_of_silent_ones_at_another_address_until_it_forgets_them(club):
    game = club.game()

    def elsewhere(host, **body):
        return game.send("pads", body, Host=host).json()["elsewhere"]

    elsewhere("old.test:8000", pad="a")
    assert elsewhere("new.test:8000", pad="b") == []
    fall_silent()
    assert elsewhere("new.test:8000", pad="c") == [{"pad": "a", "address": "old.test:8000"}]
    assert elsewhere("new.test:8000", pad="c", forget=["a"]) == []
    for number in range(MOST_PADS):
        elsewhere("new.test:8000", pad=str(number))
    assert OpenPad.objects.count() == MOST_PADS
