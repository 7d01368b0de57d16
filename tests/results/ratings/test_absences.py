"""Walkovers, disqualifications, and who has a place."""

import pytest

from eventlog.facts import SERVER
from eventlog.streams import rebuild_club
from tournaments.rules.discipline import disqualify
from tournaments.services.editing import Sender, editing


def on_paper(cup, table, *totals, number=1, **body):
    """None is for someone who did not come."""
    seats = zip(table["entrants"], totals, strict=True)
    scores = [{"entrant": each, "total": total or 0, "forfeited": total is None} for each, total in seats]
    cup.do(f"rounds/{number}/tables/{table['number']}/results", scores=scores, **body)


def names_at(club, table):
    return [club.get(f"/players/{each}")["name"] for each in table["entrants"]]


def holders(club):
    return {record["title"]: [each["player"] for each in record["holders"]] for record in club.get("/records")}


def place_of(club, player):
    [row] = club.get(f"/players/{player}/record")["tournaments"]
    return row["rank"], row["shared"], row["field"]


@pytest.mark.parametrize("total", [0, 300])
def test_a_walkover_is_no_game(rated, total):
    cup = rated.cup("Ann", "Bob")
    [table] = cup.next_round()
    on_paper(cup, table, total, None)
    assert (rated.ratings(), holders(rated)) == ({}, {})
    for player, attendance, said in zip(
        table["entrants"], ("walkover", "no_show"), ("Walkover", "Did not come"), strict=True
    ):
        [game] = rated.get(f"/players/{player}/games")
        record = rated.get(f"/players/{player}/record")
        assert (game["attendance"], game["rated"]) == (attendance, False)
        assert (record["games"], record["wins"], record["opponents"], record["best_total"]) == (0, 0, [], None)
        assert said in rated.club.signed_in("viewer").get(f"/players/{player}").text


def test_a_casual_game_that_ended_before_any_play_is_not_rated_however_it_is_marked(rated):
    game = rated.finish(rated.start("Ann", "Bob"), totals=())
    assert (rated.ratings(), rated.get("/players")[0]["games"]) == ({}, 0)
    assert "It was not played." in rated.club.signed_in("director").get(f"/games/{game}").text


def test_a_result_that_becomes_a_walkover_leaves_the_ratings_and_can_come_back(rated):
    cup = rated.cup("Ann", "Bob")
    [table] = cup.next_round()
    on_paper(cup, table, 300, 200)
    played = rated.exact_history()
    on_paper(cup, table, 300, None, reason="Wrong slip")
    assert rated.ratings() == {}
    on_paper(cup, table, 300, 200, reason="Right after all")
    assert rated.exact_history() == played != {}


def test_those_who_came_are_rated_among_themselves(rated, twin):
    cup = rated.cup("Ann", "Bob", "Cy", "Di")
    [table] = cup.next_round()
    on_paper(cup, table, 300, 200, 100, None)
    twin.play(*names_at(rated, table)[:3])
    assert rated.exact_history() == twin.exact_history()
    assert holders(rated)["Highest game of 3 players"] == table["entrants"][:3]
    met = rated.get(f"/players/{table['entrants'][0]}/record")["opponents"]
    assert {each["player"] for each in met} == set(table["entrants"][1:3])


def test_a_double_who_never_came_to_the_table_can_be_merged(rated, twin):
    cup = rated.cup("Ann", "Bob", "Cy")
    [table] = cup.next_round()
    on_paper(cup, table, 300, 200, None)
    cup.do("closings")
    twin.play(*names_at(rated, table)[:2])
    rated.post(f"/players/{table['entrants'][2]}/merges", into=table["entrants"][0])
    assert rated.exact_history() == twin.exact_history()


def test_a_page_gives_shared_places_as_shared_and_a_no_show_none(rated):
    cup = rated.cup("Ann", "Bob", "Cy", "Di")
    [table] = cup.next_round()
    on_paper(cup, table, 300, 200, 200, None)
    cup.do("closings")
    places = [place_of(rated, each) for each in table["entrants"]]
    assert places == [(1, False, 3), (2, True, 3), (2, True, 3), (None, False, None)]
    assert "=2nd" in rated.club.signed_in("viewer").get(f"/players/{table['entrants'][1]}").text


def test_a_merge_after_the_close_leaves_one_place_and_its_undoing_two(rated):
    cup = rated.cup("Ann", "Bob", "Cy", "Di", table_size=2)
    one, other = cup.next_round()
    on_paper(cup, one, 400, 100)
    on_paper(cup, other, 300, 200)
    cup.do("closings")
    first, last = one["entrants"]
    second = other["entrants"][0]
    rated.post(f"/players/{second}/merges", into=last)
    assert (place_of(rated, first), place_of(rated, last)) == ((1, False, 3), (2, False, 3))
    rated.post(f"/players/{second}/separations")
    assert (place_of(rated, second), place_of(rated, last)) == ((2, False, 4), (4, False, 4))


@pytest.mark.parametrize("unrate", [False, True])
def test_a_disqualification_takes_records_and_reinstating_restores_all(rated, unrate):
    cup = rated.cup("Ann", "Bob", rounds=3)
    [table] = cup.next_round()
    cheat, other = table["entrants"]
    on_paper(cup, table, 400, 100)
    rated.post(f"/games/{table['game']}/rated-marks", rated=False)
    [table] = cup.next_round()
    on_paper(cup, table, *(500 if each == cheat else 200 for each in table["entrants"]), number=2)
    rated.post(f"/games/{table['game']}/rated-marks", rated=False)
    rated.post(f"/games/{table['game']}/rated-marks", rated=True)

    def everything():
        return rated.exact_history(), holders(rated), rated.get(f"/players/{cheat}/record")

    before = everything()
    with editing(Sender(rated.id, cup.id, SERVER)) as edit:
        edit.record(disqualify(edit.state, cheat, "Cheating", str, unrate))
    assert rated.exact_history() == ({} if unrate else before[0])
    assert holders(rated) == {"Highest game of 2 players": [other] * 2, "Highest total that did not win": [other] * 2}
    assert rated.get(f"/players/{cheat}/record")["best_total"] is None
    during = everything()
    rebuild_club(rated.id)
    assert everything() == during
    cup.do("reinstatements", entrant=cheat, reason="Cleared")
    assert everything() == before


def test_a_merge_with_a_disqualified_double_rates_as_a_rebuild_does(rated):
    cup = rated.cup("Ann", "Bob", rounds=3)
    [table] = cup.next_round()
    on_paper(cup, table, 400, 100)
    cheat = table["entrants"][0]
    cup.do("disqualifications", entrant=cheat, reason="Cheating")
    double = cup.do("entrants", name="Anne")["id"]
    [table] = cup.next_round()
    on_paper(cup, table, *(300 if each == double else 200 for each in table["entrants"]), number=2)
    rated.post(f"/players/{double}/merges", into=cheat)
    merged = rated.exact_history(), holders(rated)
    assert "Widest win" not in holders(rated)
    rebuild_club(rated.id)
    assert (rated.exact_history(), holders(rated)) == merged
