"""The director's pages under pressure: nothing is decided silently, and a stale form changes nothing."""

import pytest

from tests.support.api import problem
from tests.support.browsing import Page
from tests.support.tournament import ApiTournament


@pytest.fixture
def open_page(club):
    client = club.signed_in("director")
    return lambda cup, part="": Page(client, cup.path + part)


def on_paper(cup, number, tables, *totals):
    for table in tables:
        assert cup.paper(number, table, *(totals or (400, 300, 200, 100))).status_code == 201


def version(cup):
    return cup.api.get(cup.path).json()["version"]


def test_while_paused_resume_is_there_with_the_reason_and_seats_can_change(club, open_page):
    cup = ApiTournament(club, players=6)
    tables = cup.next_round()
    cup.do("pauses", reason="Fire drill")
    on_paper(cup, 1, tables)
    page = open_page(cup).press("Pair round 2")
    assert "All tables are paused: Fire drill" in page.text
    assert "Release round 2" not in page.buttons
    mover = cup.read("rounds/2")["tables"][0]["entrants"][0]
    page = open_page(cup, "/rounds/2/seating").press("Save the seats", **{f"to-{mover}": 2})
    page.press("Resume all tables").press("Release round 2")
    assert mover in cup.read("rounds/2")["tables"][1]["entrants"]
    assert cup.read("rounds/2")["released"]


def test_a_message_can_be_sent_before_round_one_and_during_a_draft(club, open_page):
    cup = ApiTournament(club)
    page = open_page(cup).press("Send", text="Welcome")
    assert cup.api.get(cup.path).json()["message"] == "Welcome"
    page.press("Pair round 1").press("Send", text="Five minutes")
    assert "Five minutes" in Page(page.client, f"/t/{cup.id}/projector").text


def test_pairing_past_a_void_table_says_first_what_it_costs(club, open_page):
    cup = ApiTournament(club, players=4, table_size=2)
    void, played = cup.next_round()
    cup.finish(played)
    cup.order(void, "voidings", reason="Wrong box")
    asked = open_page(cup).press("Pair round 2")
    assert "Table 1 is void and has no result" in asked.text and "earn nothing for round 1" in asked.text
    assert "Table 1 is void" in cup.read("warnings")["pairing"][0]
    assert len(cup.read("rounds")) == 1
    assert "Round 2 of 5" in asked.press("Pair anyway").text


def test_an_answer_covers_only_the_warnings_that_were_read(club, open_page):
    cup = ApiTournament(club, players=3)
    for entrant in cup.entrants[:2]:
        cup.do("check-ins", entrant=entrant)
    asked = open_page(cup, "/entrants").press("Withdraw the absent")
    cup.do("entrants", name="Just in")
    asked = asked.press("Withdraw them")
    assert "Player 3 and Just in" in asked.text
    assert all(entrant["active"] for entrant in cup.read("entrants"))


def test_closing_over_a_drafted_final_says_so_first(club, open_page):
    cup = ApiTournament(club, players=4, rounds=1)
    cup.play_round()
    asked = open_page(cup).press("Seat a final table").press("Close the tournament")
    assert "The draft of the final will be thrown away" in asked.text
    assert not cup.api.get(cup.path).json()["closed"]
    assert "Final standings" in asked.press("Close and sign").text


def test_correcting_a_result_under_a_seated_final_asks_first_and_is_pointed_out_after(club, open_page):
    cup = ApiTournament(club, players=3, table_size=3, rounds=1)
    cup.do("entrants", name="Fourth")
    first, second = cup.next_round()
    cup.finish(first, 300, 100)
    cup.finish(second, 300, 200)
    cup.next_round(final=True)
    assert "was settled from this result" in Page(club.signed_in("referee"), f"/games/{first['game']}").text
    runner_up = first["entrants"][1]
    paper = open_page(cup, "/rounds/1/tables/1").press(
        "Save the result", reason="Recorded wrongly", **{f"total-{runner_up}": 290}
    )
    assert "Who plays in the final was settled from this result" in paper.text
    paper.press("That is right: save it")
    assert "would now leave out" in open_page(cup).text


@pytest.mark.parametrize(("field", "value", "doubt"), [("total", 1800, "has 1,800"), ("cards", 99, "holds 99 cards")])
def test_an_unlikely_paper_result_is_questioned_and_what_was_typed_stays(club, open_page, field, value, doubt):
    cup = ApiTournament(club, players=2)
    [table] = cup.next_round()
    first, second = table["entrants"]
    typed = {f"total-{first}": 300, f"total-{second}": 200, f"{field}-{first}": value}
    asked = open_page(cup, "/rounds/1/tables/1").press("Save the result", **typed)
    assert doubt in asked.text
    assert cup.read("rounds/1")["tables"][0]["scores"] is None
    asked.press("That is right: save it")
    assert cup.read("rounds/1")["tables"][0]["scores"][0][field] == value


def test_a_table_plays_again_with_only_those_still_in(club, open_page):
    cup = ApiTournament(club, players=4)
    [void] = cup.next_round()
    cup.order(void, "voidings", reason="Wrong box")
    cup.do("withdrawals", entrant=void["entrants"][0])
    open_page(cup).press("Play this table again")
    assert cup.read("rounds/1")["tables"][0]["entrants"] == void["entrants"][1:]


def test_a_table_keeps_its_extension_when_its_seats_change(club):
    cup = ApiTournament(club, players=6)
    first, _ = cup.next_round()
    cup.do("clocks", minutes=30)
    cup.do("extensions", table=1, minutes=10)
    before = [table["ends_at"] for table in cup.read("rounds/1")["tables"]]
    after = cup.do("rounds/1/moves", moves=[{"entrant": first["entrants"][0], "table": 2}])["tables"]
    assert [table["ends_at"] for table in after] == before
    assert cup.game(after[0])["notice"]["ends_at"] == before[0] != before[1]


def test_a_walk_in_is_checked_in_and_so_not_withdrawn_with_the_absent(club, open_page):
    cup = ApiTournament(club, players=2)
    page = open_page(cup, "/entrants").press("Enter", name="Walk-in").press("Enter without checking in", name="Later")
    page.press("Withdraw the absent").press("Withdraw them")
    assert [entrant["name"] for entrant in cup.read("entrants") if entrant["active"]] == ["Walk-in"]


@pytest.mark.parametrize("again", ["ann lee", "Lee, Ann", "Anne Lee"])
def test_entering_someone_twice_is_questioned_and_can_be_undone(club, open_page, again):
    cup = ApiTournament(club, players=0)
    asked = open_page(cup, "/entrants").press("Enter", name="Ann Lee", group="Hill").press("Enter", name=again)
    assert "Ann Lee (Hill) is already entered" in asked.text
    assert len(cup.read("entrants")) == 1
    asked.press("Yes, someone else: enter them")
    first, second = cup.read("entrants")
    open_page(cup, f"/entrants/{second['id']}").press("Remove the entry")
    assert [entrant["id"] for entrant in cup.read("entrants")] == [first["id"]]


def test_a_wrong_group_is_put_right_and_counts_for_the_next_draft(club, open_page):
    cup = ApiTournament(club, players=0, table_size=2)
    ann, bo, _, _ = (cup.do("entrants", name=name, group=name)["id"] for name in ("Ann", "Bo", "Cy", "Di"))
    open_page(cup, f"/entrants/{bo}").press("Save the entry", group="ann", name="Bob")
    assert [(each["name"], each["group"]) for each in cup.read("entrants")[:2]] == [("Ann", "Ann"), ("Bob", "Ann")]
    for _ in range(8):
        assert {ann, bo} not in [set(table["entrants"]) for table in cup.do("rounds")["tables"]]


def test_someone_who_has_played_cannot_be_removed(club, open_page):
    cup = ApiTournament(club, players=2)
    cup.play_round()
    assert "Remove the entry" not in open_page(cup, f"/entrants/{cup.entrants[0]}").buttons
    assert problem(cup.send("removals", entrant=cup.entrants[0])) == (409, "entrant_was_seated")


def test_a_release_is_taken_back_only_while_no_table_has_begun(club, open_page):
    cup = ApiTournament(club, players=4, table_size=2)
    tables = cup.next_round()
    card = cup.holder(1)
    page = open_page(cup).press("Take back the release")
    assert [cup.game(table)["phase"] for table in tables] == ["void", "void"]
    assert "Table 1" not in Page(page.client, f"/t/{cup.id}").text
    page = page.press("Release round 1")
    again = cup.read("rounds/1")["tables"]
    assert [table["entrants"] for table in again] == [table["entrants"] for table in tables]
    assert cup.order(again[0], "draws", by=card, tiles="NOSEHRATIL").status_code == 201
    assert "Table 1 has begun" in page.press("Take back the release").refusal
    assert "Take back the release" not in page.open().buttons


def test_a_tie_for_the_final_is_decided_on_the_page_before_it_can_be_released(club, open_page):
    cup = ApiTournament(club, players=6, table_size=2, rounds=1)
    on_paper(cup, 1, cup.next_round())
    page = open_page(cup).press("Seat a final table")
    assert "These 3 are level, and only 2 can go on" in page.text
    assert "Release the final" not in page.buttons
    level = cup.read("rounds/2")["ties"][0]["entrants"]
    page = page.press("Record the decision", ahead=level[1:], reason="By lot").press("Release the final")
    assert set(cup.read("rounds/2")["tables"][0]["entrants"]) == set(level[1:])
    assert "By lot" in open_page(cup, "/standings").text
    for shown in (page, open_page(cup, "/rounds/1"), open_page(cup, "/rounds/2/print/slips")):
        assert "final" in shown.text.lower() and "round 2" not in shown.text.lower()


def test_a_level_final_is_pointed_out_before_it_is_signed_as_shared(club, open_page):
    cup = ApiTournament(club, players=2, rounds=1)
    cup.play_round()
    on_paper(cup, 2, cup.next_round(final=True), 300, 300)
    asked = open_page(cup).press("Close the tournament")
    assert "will share the title" in asked.text
    asked.press("Close and sign")
    assert [(row["rank"], row["shared"]) for row in cup.read("standings")] == [(1, True), (1, True)]


def test_a_withdrawal_is_marked_on_the_projector_the_slips_and_the_csv(club, open_page):
    cup = ApiTournament(club, players=3)
    cup.play_round()
    cup.do("withdrawals", entrant=cup.entrants[0])
    slips = open_page(cup, "/rounds/1/print/slips")
    assert "Player 1 withdrawn" in slips.text
    assert "Player 1 withdrawn" in slips.open(f"/t/{cup.id}/projector").text
    lines = cup.api.get(f"{cup.path}/standings.csv").getvalue().decode().splitlines()
    assert ["Player 1" in line for line in lines if "withdrawn" in line] == [True]


def test_a_stale_step_changes_nothing(club, open_page):
    cup = ApiTournament(club)
    before_pairing = open_page(cup)
    cup.do("rounds")
    first_draft = open_page(cup)
    seats = open_page(cup, "/rounds/1/seating")
    settings = open_page(cup, "/settings")
    cup.do("rounds")
    cup.do("settings", rounds=3)
    seen = version(cup)
    assert before_pairing.press("Pair round 1").refusal
    assert first_draft.press("Release round 1").refusal
    assert seats.press("Save the seats", **{f"to-{cup.entrants[0]}": ""}).refusal
    assert settings.press("Save", name="Another").refusal
    assert version(cup) == seen


def test_the_clock_of_a_later_round_is_safe_from_an_old_page_but_a_result_stales_nothing(club, open_page):
    cup = ApiTournament(club)
    tables = cup.next_round()
    old = open_page(cup)
    on_paper(cup, 1, tables[:1])
    assert old.press("Start the clock", minutes=30).refusal is None
    on_paper(cup, 1, tables[1:])
    cup.next_round()
    assert old.press("Call time now").refusal


def test_a_move_from_a_table_that_has_just_begun_is_refused_and_not_ignored(club, open_page):
    cup = ApiTournament(club, players=6)
    first, _ = cup.next_round()
    seats = open_page(cup, "/rounds/1/seating")
    cup.order(first, "draws", tiles="NOSEHRATILCD")
    assert "Table 1 has begun" in seats.press("Save the seats", **{f"to-{first['entrants'][0]}": 2}).refusal


def test_typed_seats_mention_a_bye_only_where_one_is_allowed(club, open_page, monkeypatch):
    monkeypatch.setattr("tournaments.forms.rounds.MOST_TABLES_LISTED", 0)
    cup = ApiTournament(club, players=8, rounds=1)
    tables = cup.next_round()
    ordinary = open_page(cup, "/rounds/1/seating")
    assert "bye" not in ordinary.text
    assert "bye" not in ordinary.press("Save the seats", **{f"to-{cup.entrants[0]}": "x"}).refusal
    on_paper(cup, 1, tables)
    cup.do("rounds", cut=8)
    assert "Type “bye” for a bye." in open_page(cup, "/rounds/2/seating").text


def test_a_director_who_wants_none_of_it_is_asked_for_no_division(club, open_page):
    plain = ApiTournament(club, players=0)
    divided = ApiTournament(club, players=0, divisions=["A", "B"])
    assert "division" not in open_page(plain, "/entrants").forms["add-one"].values
    open_page(divided, "/entrants").press("Enter", name="Ann", division="B")
    assert divided.read("entrants")[0]["division"] == "B"


def test_saving_the_settings_untouched_changes_nothing(club, open_page):
    tie_breaks = ["wins", "head_to_head", "spread", "share"]
    cup = ApiTournament(club, divisions=["Years 5, 6", "Open"], team_size=2, tie_breaks=tie_breaks, public=True)
    before = cup.api.get(cup.path).json()
    assert open_page(cup, "/settings").press("Save").refusal is None
    assert cup.api.get(cup.path).json() == before
