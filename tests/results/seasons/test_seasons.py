import csv
import io
import re

import pytest
from django.test import Client

from clubs.erasure import erase_name
from clubs.models import Player
from clubs.players.merging import merge, take_back_merge
from clubs.privacy.rules.names import Display
from clubs.privacy.selectors import display_of
from clubs.privacy.services import TournamentPrivacyChanges
from eventlog.facts import OPERATOR
from eventlog.streams import rebuild_club, verify_club
from results.ratings.selectors.skills import is_rated
from results.ratings.services.choices import mark_tournament
from results.seasons.rules.naming import next_name
from tests.support.api import problem
from tests.support.browsing import Page
from tests.support.sites import Markup
from tests.support.tournament import ApiTournament
from tournaments.selectors.loading import find
from tournaments.services.editing import Sender
from tournaments.services.privacy import choose_privacy
from web.api.endpoints import WAIT_HEADER


def night(club, *names, close=True, **options):
    """One table, which finishes in the order of the names."""
    cup = ApiTournament(club, players=0, rounds=1, **options)
    cup.ids = {name: cup.do("entrants", name=name)["id"] for name in names}
    [table] = cup.next_round()
    totals = {entrant: 400 - 10 * at for at, entrant in enumerate(cup.ids.values())}
    assert cup.paper(1, table, *map(totals.get, table["entrants"])).status_code == 201
    if close:
        cup.do("closings")
    return cup


def season_of(club, *cups, **options):
    answer = club.director.post("/seasons", {"name": "League", "tournaments": [cup.id for cup in cups], **options})
    assert answer.status_code == 201, answer.content
    return answer.json()["id"]


def rows(club, season):
    return club.viewer.get(f"/seasons/{season}/standings").json()["results"]


def table(club, season):
    return [(row["rank"], row["name"], row["points"]) for row in rows(club, season)]


def test_a_season_adds_up_each_players_best_nights_and_explains_a_tie(club):
    nights = [night(club, "Sue", "Bob", "Ann"), night(club, "Tom", "bob", "SUE"), night(club, "Ann", "Tom", "Bob")]
    season = season_of(club, *nights, best=2)
    assert table(club, season) == [(1, "Tom", 18), (2, "Ann", 16), (2, "Sue", 16), (4, "Bob", 16)]
    tom, ann, _, bob = rows(club, season)
    assert tom["tie"] == ""
    assert ann["tie"] == "Ahead of Bob on 1st places, 1 to 0. Level on points and on places, so the rank is shared."
    assert bob["tie"] == "Behind Sue on 1st places, 0 to 1."
    assert [(each["place"], each["counted"]) for each in bob["results"]] == [(2, True), (2, True), (3, False)]


def test_game_points_are_the_tournaments_own(club):
    season = season_of(club, night(club, "Sue", "Bob", "Ann"), scoring="game_points")
    assert table(club, season) == [(1, "Sue", 6), (2, "Bob", 3), (3, "Ann", 0)]


def test_a_running_tournament_counts_for_now_and_follows_a_correction(club):
    cup = night(club, "Sue", "Bob", close=False)
    cup.do("entrants", name="Late")
    season = season_of(club, cup, ApiTournament(club, players=2))
    assert table(club, season) == [(1, "Sue", 10), (2, "Bob", 8)]
    assert rows(club, season)[0]["results"][0]["provisional"]
    scores = [{"entrant": cup.ids["Sue"], "total": 100}, {"entrant": cup.ids["Bob"], "total": 200}]
    cup.do("rounds/1/tables/1/results", scores=scores, reason="Misread")
    assert table(club, season) == [(1, "Bob", 10), (2, "Sue", 8)]


def test_merged_players_count_as_one_until_the_merge_is_taken_back(club):
    first = night(club, "Ann Lee", "Bob")
    second = night(club, "Bob", "Anne Lee")
    season = season_of(club, first, second)
    apart = table(club, season)
    merge(club.record.pk, OPERATOR, second.ids["Anne Lee"], first.ids["Ann Lee"])
    assert table(club, season) == [(1, "Ann Lee", 18), (1, "Bob", 18)]
    take_back_merge(club.record.pk, OPERATOR, second.ids["Anne Lee"])
    assert table(club, season) == apart == [(1, "Bob", 18), (2, "Ann Lee", 10), (3, "Anne Lee", 8)]


def test_someone_merged_after_the_close_earns_their_better_place_once(club):
    cup = ApiTournament(club, players=4, table_size=2)
    first, second = cup.next_round()
    cup.paper(1, first, 400, 100)
    cup.paper(1, second, 300, 200)
    cup.do("closings")
    season = season_of(club, cup)
    assert [row["points"] for row in rows(club, season)] == [10, 8, 6, 5]
    merge(club.record.pk, OPERATOR, first["entrants"][0], second["entrants"][0])
    assert [row["points"] for row in rows(club, season)] == [10, 6, 5]
    assert rows(club, season)[0]["player"] == second["entrants"][0]


def test_a_no_show_earns_nothing(club):
    cup = ApiTournament(club, players=3)
    cup.next_round()
    scores = [
        {"entrant": each, "total": total, "forfeited": not total}
        for each, total in zip(cup.entrants, (9, 5, 0), strict=True)
    ]
    cup.do("rounds/1/tables/1/results", scores=scores)
    assert table(club, season_of(club, cup)) == [(1, "Player 1", 10), (2, "Player 2", 8)]


def test_a_season_outlives_a_rebuild(club):
    season = season_of(club, night(club, "Sue", "Bob"))
    rebuild_club(club.record.pk)
    assert table(club, season) == [(1, "Sue", 10), (2, "Bob", 8)]
    assert verify_club(club.record.pk)


def test_only_a_public_season_is_open_to_anyone_and_it_links_no_private_tournament(club):
    private = night(club, "Sue", "Bob")
    public = night(club, "Bob", "<b>Ann</b>", public=True)
    season = season_of(club, private, public)
    assert [Client().get(f"/s/{season}{part}").status_code for part in ("", "/standings.csv")] == [302, 302]
    assert Client().get(f"/api/v1/public/seasons/{season}").status_code == 404
    club.director.post(f"/seasons/{season}/settings", {"public": True})
    answer = Client().get(f"/api/v1/public/seasons/{season}").json()
    assert [each["id"] for each in answer["tournaments"]] == [None, public.id]
    assert [cell and cell["place"] for cell in answer["standings"][1]["results"]] == [1, None]
    page = Client().get(f"/s/{season}").text
    assert "&lt;b&gt;Ann" in page and "Sue" not in page
    assert [(row["display_name"], row["points"]) for row in answer["standings"][:2]] == [("Bob", 18), ("Anonymous", 10)]
    assert [cell and cell["place"] for cell in answer["standings"][0]["results"]] == [None, 1]
    assert public.id in page
    assert private.id not in page


def test_the_csv_keeps_names_as_text(club):
    nights = [night(club, "=Sue", "Bob", name='Night "one", late'), night(club, "Bob", "Zoë")]
    content = club.viewer.get(f"/seasons/{season_of(club, *nights, best=1)}/standings.csv").getvalue()
    heading, bob, sue, _ = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert heading[-2:] == ['1. Night "one", late', "2. Winter Open"]
    assert bob == ["1", "Bob", "", "10.0", "2", "8.0", "Ahead of =Sue on 2nd places, 1 to 0.", "8.0", "10.0"]
    assert (sue[1], sue[-1]) == ("'=Sue", "")


def test_bad_settings_are_refused_and_change_nothing(club, other_club):
    season = season_of(club)
    theirs = ApiTournament(other_club, players=0).id

    def change(**body):
        return problem(club.director.post(f"/seasons/{season}/settings", {"name": "Other", **body}))

    assert change(tournaments=[theirs]) == (422, "unknown_tournament")
    assert change(place_points=[1, 2]) == (422, "bad_place_points")
    assert change(best=0) == (400, "malformed")
    assert club.viewer.get(f"/seasons/{season}").json()["name"] == "League"


def test_a_form_left_open_does_not_drop_a_tournament_that_was_added_since(club):
    cup = night(club, "Sue", "Bob")
    season = season_of(club, cup)
    cup.do("copies", name="Week 2", seasons=[season])
    form = {"name": "League", "scoring": "places", "place_points": "3 1", "tournaments": cup.id, "expected_version": 1}
    assert club.signed_in("director").post(f"/seasons/{season}/settings", form).status_code == 412
    assert len(club.viewer.get(f"/seasons/{season}").json()["tournaments"]) == 2


def test_a_copy_has_the_settings_and_the_roster_and_nothing_else(club):
    options = {"table_size": 2, "pairing": "mix", "rounds": 3, "round_minutes": 25, "public": True, "team_size": 2}
    cup = ApiTournament(
        club, players=0, divisions=["A", "B"], countersigned=True, rules={"timer_seconds": 20}, **options
    )
    people = [
        ("Sam Lee", "Hill", "A"),
        ("Sam Lee", "Vale", "B"),
        ("Ann", "", "B"),
        ("Anne", "", "B"),
        ("Gone", "", "A"),
    ]
    sam, other_sam, ann, anne, gone = (
        cup.do("entrants", name=name, group=group, division=division)["id"] for name, group, division in people
    )
    cup.do("edits", entrant=other_sam, fixed_table=3, apart=[anne, gone])
    cup.do("check-ins", entrant=sam)
    cup.do("withdrawals", entrant=ann)
    merge(club.record.pk, OPERATOR, anne, ann)
    erase_name(Player.objects.get(pk=gone), OPERATOR)

    copy = cup.do("copies", name="Week 2")
    original = club.viewer.get(cup.path).json()
    differences = {field for field in copy if copy[field] != original[field]}
    assert differences <= {"id", "name", "version", "entrants", "created_at", "head"}
    entrants = {row["id"]: row for row in club.viewer.get(f"/tournaments/{copy['id']}/entrants").json()["results"]}
    assert {key: (row["group"], row["division"]) for key, row in entrants.items()} == {
        sam: ("Hill", "A"),
        other_sam: ("Vale", "B"),
        ann: ("", "B"),
    }
    assert all(row["active"] and not row["checked_in"] for row in entrants.values())
    assert (entrants[other_sam]["fixed_table"], entrants[other_sam]["apart"]) == (3, [ann])


def test_a_second_copy_of_one_name_is_made_only_once_the_director_has_been_asked(club, other_club):
    def names():
        return sorted(row["name"] for row in club.viewer.get("/tournaments").json()["results"])

    def create():
        return Page(club.signed_in("director"), f"{cup.path}/copy").press("Create the tournament")

    ApiTournament(other_club, players=0, name="Week 7")
    cup = ApiTournament(club, players=2, name="Week 6")
    create()
    question = create()
    assert "You already have Week 7" in question.text
    assert names() == ["Week 6", "Week 7"]
    question.press("Create another")
    assert names() == ["Week 6", "Week 7", "Week 7"]


def test_a_copy_has_the_prizes_and_whoever_is_left_of_each_category(club):
    cup = ApiTournament(club, players=4, divisions=["A", "B"])
    kept, double, erased, _ = cup.entrants
    cup.do("categories", name="Under 12", entrants=[double, erased])
    prizes = [{"name": "The Cup", "division": "A"}, {"category": "Under 12"}, {"division": "B"}]
    listed = cup.do("prizes", prizes=prizes, several=False)["prizes"]
    cup.do("settings", divisions=["A"])
    merge(club.record.pk, OPERATOR, double, kept)
    erase_name(Player.objects.get(pk=erased), OPERATOR)

    copy = f"/tournaments/{cup.do('copies', name='Week 2')['id']}"
    copied = club.director.get(f"{copy}/prizes").json()
    assert (copied["prizes"], copied["several"]) == (listed[:2], False)
    assert club.director.get(f"{copy}/categories").json()["results"] == [{"name": "Under 12", "entrants": [kept]}]


def test_a_long_poll_listens_to_every_tournament_and_to_the_clubs_own_changes(club):
    nights = [night(club, "Ann", "Bob", close=close) for close in (True, False, False)]
    path = f"/api/v1/public/seasons/{season_of(club, *nights, public=True)}"
    waiting = Client().get(f"{path}?wait=20", headers={"If-None-Match": Client().get(path)["ETag"]})
    _, *topics = waiting[WAIT_HEADER].split()
    assert set(topics) == {club.record.stream, *(cup.id for cup in nights)}


def test_a_copy_does_not_bring_back_a_retired_tile_set(club):
    club.referee.post("/tile-sets", {"name": "Old", "tiles": "NOSEHRATILK2*", "cards": []})
    cup = ApiTournament(club, players=0, tile_set="old")
    assert cup.do("copies", name="Week 2")["tile_set"] == "old"
    club.director.post("/tile-sets/old/settings", {"status": "retired"})
    assert cup.do("copies", name="Week 3")["tile_set"] == "default"


def test_a_copy_for_a_season_that_is_not_there_makes_nothing(club):
    cup = ApiTournament(club, players=2)
    assert problem(cup.send("copies", name="Week 2", seasons=["lost"])) == (422, "unknown_season")
    assert len(club.viewer.get("/tournaments").json()["results"]) == 1


@pytest.mark.parametrize(
    ("name", "following"),
    [("Club night", "Club night 2"), ("Week 9", "Week 10"), ("Night #3", "Night #4"), ("Open 2027", "Open 2027 2")],
)
def test_the_name_that_is_suggested_counts_on(name, following):
    assert next_name(name) == following


def test_the_public_table_shortens_names_as_a_tournament_chose_and_so_does_its_copy(club):
    nights = [
        night(club, "Sue Arden", "Bob Brandt", "Ann Cole"),
        night(club, "Tom Dale", "Bob Brandt", "Sue Arden", public=True),
    ]
    choose_privacy(Sender(club.record.pk, nights[0].id, OPERATOR), TournamentPrivacyChanges(True, "first_name", False))
    mark_tournament(find(club.record.pk, nights[0].id).row, OPERATOR, rated=False)
    season = season_of(club, *nights, public=True)
    for path in (f"/s/{season}", f"/s/{season}/standings.csv", f"/api/v1/public/seasons/{season}"):
        shown = Client().get(path).getvalue().decode()
        assert "Sue A." in shown and "Tom Dale" in shown
        assert "Arden" not in shown and "Brandt" not in shown
    assert rows(club, season)[0]["name"] == "Sue Arden"

    copy = nights[0].do("copies", name="Week 3")
    assert copy["public"] and not is_rated(tournament=copy["id"])
    assert display_of(club.record.pk, copy["id"]) == Display("first_name", groups=False)


def test_a_long_seasons_page_has_a_cell_for_each_result_and_no_more(club):
    nights = [night(club, f"Ann {number}", f"Bob {number}", public=True) for number in range(1, 22)]
    page = Client().get(f"/s/{season_of(club, *nights, public=True)}").text
    rows = results = 2 * len(nights)
    assert page.count("<td") == 2 * rows + results
    assert "Ann 21 10 #21 10 1st" in Markup(re.sub("<small>Level.*?</small>", "", page)).text
