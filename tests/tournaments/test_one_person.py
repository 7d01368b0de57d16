"""Merges and erasures, as an open or a closed tournament sees them."""

import pytest

from tests.support.tournament import ApiTournament

pytestmark = pytest.mark.django_db


def merge(cup, double, kept):
    return cup.api.post(f"/players/{double}/merges", {"into": kept})


def win(cup, number, tables, winner):
    for table in tables:
        totals = [300 if each == winner else 100 - seat for seat, each in enumerate(table["entrants"])]
        assert cup.paper(number, table, *totals).status_code == 201


@pytest.fixture
def cup(club):
    """Ann wins round 1, and round 2 as Anne."""
    cup = ApiTournament(club, players=3, rounds=3, team_size=2)
    cup.ann = cup.do("entrants", name="Ann Tarn", group="Oak")["id"]
    win(cup, 1, cup.next_round(), cup.ann)
    cup.do("withdrawals", entrant=cup.ann)
    cup.anne = cup.do("entrants", name="Anne Tarn", group="Oak")["id"]
    win(cup, 2, cup.next_round(), cup.anne)
    return cup


def test_a_merged_player_has_one_entry_with_the_results_of_both(cup):
    assert merge(cup, cup.anne, cup.ann).status_code == 201
    first, *others = cup.read("standings")
    assert (first["entrant"], first["points"], first["games"], first["status"]) == (cup.ann, 12, 2, "playing")
    assert [row["entrant"] for row in others if row["name"] == "Ann Tarn"] == []
    assert [(team["entrants"], team["points"]) for team in cup.read("standings/groups")] == [([cup.ann], 12)]
    assert [each["id"] for each in cup.read("entrants")] == [*cup.entrants, cup.ann]
    for known_as in (cup.ann, cup.anne):
        assert [line["points"] for line in cup.read(f"entrants/{known_as}/rounds")] == [6, 12]
    [table] = cup.next_round()
    assert sorted(table["entrants"]) == sorted([*cup.entrants, cup.ann])


def test_taking_a_merge_back_restores_both_entries(cup):
    before = cup.read("standings"), cup.read("entrants")
    merge(cup, cup.anne, cup.ann)
    assert cup.api.post(f"/players/{cup.anne}/separations", {}).status_code == 201
    assert (cup.read("standings"), cup.read("entrants")) == before


def test_a_closed_tournament_stays_as_signed_until_it_is_reopened(cup):
    cup.do("closings")
    signed = [(row["rank"], row["entrant"]) for row in cup.read("standings")]
    assert merge(cup, cup.anne, cup.ann).status_code == 201
    assert [(row["rank"], row["entrant"]) for row in cup.read("standings")] == signed
    cup.do("reopenings", reason="A double")
    assert [row["points"] for row in cup.read("standings") if row["name"] == "Ann Tarn"] == [12]


def test_two_who_have_seats_in_one_round_are_not_merged(club):
    cup = ApiTournament(club, players=4, table_size=2)
    first, second = cup.next_round()
    one, other = first["entrants"][0], second["entrants"][0]
    assert merge(cup, one, other).json()["code"] == "played_at_once"
    cup.finish(first)
    cup.finish(second)
    assert merge(cup, one, other).json()["code"] == "played_at_once"
    assert len(cup.read("standings")) == 4


def test_a_double_that_was_a_no_show_leaves_its_opponent_the_walkover(club):
    cup = ApiTournament(club, players=4, table_size=2)
    first, second = cup.next_round()
    cup.finish(first)
    double, opponent = second["entrants"]
    cup.order(second, "forfeits", seat=1, reason="Did not come")
    cup.order(second, "confirmations")
    played = first["entrants"][0]
    assert merge(cup, played, double).status_code == 201
    rows = {row["entrant"]: (row["points"], row["games"], row["no_shows"]) for row in cup.read("standings")}
    assert rows == {double: (6, 1, 0), opponent: (6, 0, 0), first["entrants"][1]: (0, 1, 0)}


def test_an_erased_entrant_is_not_seated_again(club):
    cup = ApiTournament(club, players=4)
    cup.play_round()
    erased = cup.entrants[0]
    assert cup.api.post(f"/players/{erased}/erasures", {}).status_code == 201
    assert cup.send("returns", entrant=erased).json()["code"] == "player_erased"
    [table] = cup.next_round()
    assert sorted(table["entrants"]) == sorted(cup.entrants[1:])


def test_removing_a_duplicate_sign_up_leaves_the_real_player_her_plain_name(club):
    cup = ApiTournament(club, players=0)
    _, duplicate = (cup.do("entrants", name="Ann Lee", group="Harbour")["id"] for _ in range(2))
    cup.do("removals", entrant=duplicate)
    assert [each["display_name"] for each in cup.read("entrants")] == ["Ann Lee"]


def test_a_number_does_not_enter_someone_of_another_name(club):
    cup = ApiTournament(club, players=0)
    club.director.post("/players", {"name": "Maria Old", "member_number": "12"})
    refused = cup.send("entrants", name="Tom Young", group="Oak Primary", member_number="12").json()
    assert (refused["code"], "Maria Old" in refused["detail"]) == ("member_number_taken", True)
    assert cup.read("entrants") == []


def test_reopening_loses_no_result_of_two_who_were_merged_though_they_played_at_once(club):
    cup = ApiTournament(club, players=4, table_size=2)
    first, second = cup.play_round()
    cup.do("closings")
    assert merge(cup, first["entrants"][0], second["entrants"][0]).status_code == 201
    cup.do("reopenings", reason="A check")
    assert [row["points"] for row in cup.read("standings")] == [6, 6, 0, 0]


def test_a_correction_cannot_give_a_merged_player_two_games_in_a_round(club):
    cup = ApiTournament(club, players=4, table_size=2)
    first, second = cup.next_round()
    cup.finish(first)
    cup.order(second, "forfeits", seat=1, reason="Did not come")
    cup.order(second, "confirmations")
    merge(cup, second["entrants"][0], first["entrants"][0])
    assert cup.paper(1, second, 300, 10, reason="Recorded wrongly").json()["code"] == "played_at_once"


def test_a_merge_keeps_an_absence_and_parting_takes_no_table_from_another(club):
    cup = ApiTournament(club, players=6, table_size=2)
    double, kept, other, *_ = cup.entrants
    cup.do("edits", entrant=double, fixed_table=3, absent_rounds=[2])
    cup.do("edits", entrant=kept, fixed_table=2)
    merge(cup, double, kept)
    assert cup.do("edits", entrant=other, fixed_table=3) and cup.read("entrants")[0]["absent_rounds"] == [2]
    cup.api.post(f"/players/{double}/separations", {})
    entries = [(each["fixed_table"], each["absent_rounds"]) for each in cup.read("entrants")[:3]]
    assert entries == [(None, [2]), (2, []), (3, [])]


def test_parting_does_not_withdraw_the_one_who_has_played_since(cup):
    merge(cup, cup.anne, cup.ann)
    win(cup, 3, cup.next_round(), cup.ann)
    cup.api.post(f"/players/{cup.anne}/separations", {})
    assert next(each for each in cup.read("entrants") if each["id"] == cup.ann)["active"]


def test_a_school_is_one_group_however_it_is_punctuated(club):
    cup = ApiTournament(club, players=0)
    for name, group in (("Ann", "St Mary's"), ("Bo", "St Marys"), ("Cy", "st. mary’s")):
        cup.do("entrants", name=name, group=group)
    assert {each["group"] for each in cup.read("entrants")} == {"St Mary's"}


def test_two_who_were_signed_as_one_are_parted_only_after_a_reopening(cup):
    merge(cup, cup.anne, cup.ann)
    cup.do("closings")
    assert cup.api.post(f"/players/{cup.anne}/separations", {}).json()["code"] == "tournament_closed"
    cup.do("reopenings", reason="They are sisters")
    assert cup.api.post(f"/players/{cup.anne}/separations", {}).status_code == 201


def test_a_second_merge_does_not_undo_a_withdrawal(cup):
    merge(cup, cup.ann, cup.anne)
    cup.do("withdrawals", entrant=cup.anne)
    before = cup.read("standings")
    merge(cup, cup.anne, cup.api.post("/players", {"name": "A. Tarn-Lee"}).json()["id"])
    assert [(row["entrant"], row["status"]) for row in cup.read("standings")] == [
        (row["entrant"], row["status"]) for row in before
    ]
