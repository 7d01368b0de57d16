"""A season has a table for each division."""

import csv
import io
import zipfile

from django.test import Client

from tests.results.seasons.test_seasons import night, season_of
from tests.support.api import problem
from tests.support.sites import Markup
from tests.support.tournament import ApiTournament


def week(club, public=True, **divisions):
    """Each division is one table, which finishes in the order of its names."""
    cup = ApiTournament(club, players=0, rounds=1, divisions=list(divisions), public=public)
    entered = [(name, division) for division, names in divisions.items() for name in names.split(", ")]
    order = [cup.do("entrants", name=name, division=division)["id"] for name, division in entered]
    for table in cup.next_round():
        cup.paper(1, table, *(400 - order.index(entrant) for entrant in table["entrants"]))
    return cup


def tables(club, season):
    def table(division):
        rows = club.viewer.get(f"/seasons/{season}/standings", division=division).json()["results"]
        return ", ".join(f"{row['name']} {row['points']:g}" for row in rows)

    return {name: table(name) for name in club.viewer.get(f"/seasons/{season}/standings").json()["divisions"]}


def test_each_result_counts_in_its_division_and_every_result_overall(club):
    weeks = [week(club, A="Ann, Bob", B="Cy, Di"), week(club, a="Cy, Ann", B="Di, Bob"), night(club, "Ann", "Di")]
    season = season_of(club, *weeks)
    assert tables(club, season) == {"a": "Ann 18, Cy 10, Bob 8", "B": "Di 18, Cy 10, Bob 8"}
    overall = club.viewer.get(f"/seasons/{season}/standings").json()["results"]
    assert [(row["name"], row["points"]) for row in overall] == [("Ann", 28), ("Di", 26), ("Cy", 20), ("Bob", 16)]
    assert problem(club.viewer.get(f"/seasons/{season}/standings", division="C")) == (422, "unknown_division")


def test_a_rename_changes_no_table_even_if_two_divisions_trade_names(club):
    first, second = (week(club, A="Ann, Bob", B="Cy, Di") for _ in range(2))
    season = season_of(club, first, second)
    for names in (["X", "B"], ["X", "A"], ["B", "A"], ["Open", "Kids"]):
        second.do("settings", divisions=names)
        assert tables(club, season) == {names[0]: "Ann 20, Bob 16", names[1]: "Cy 20, Di 16"}
    third = week(club, Kids="Di, Cy", Open="Ann, Bob")
    second.do("settings", divisions=["Open", "Infants"])
    assert tables(club, season_of(club, first, second, third)) == {"Open": "Ann 30, Bob 24", "Kids": "Cy 28, Di 26"}


def test_a_misspelt_division_joins_its_table_once_it_is_put_right(club):
    first, second = week(club, Juniors="Ann, Bob"), week(club, Junoirs="Ann, Bob")
    season = season_of(club, first, second)
    assert len(tables(club, season)) == 2
    for name in ("Juniors", "Kids"):
        second.do("settings", divisions=[name])
        assert tables(club, season) == {name: "Ann 20, Bob 16"}


def test_the_pages_the_csv_and_the_published_files_have_each_table(club):
    season = season_of(club, week(club, A="Ann, Bob", B="Cy, Di"), public=True)
    archive = zipfile.ZipFile(io.BytesIO(club.director.get(f"/seasons/{season}/site.zip").content))
    pages = [Client().get(f"/s/{season}"), club.signed_in("viewer").get(f"/seasons/{season}")]
    for html in (*(page.text for page in pages), archive.read("league/index.html").decode()):
        second_table = Markup(html).text.partition("Division B")[2].partition("Overall")[0]
        assert "1 Cy 10" in second_table and "Ann" not in second_table
    text = club.director.get(f"/seasons/{season}/results.txt").text
    assert "Division B\n1st Cy" in text and "Overall, after 1 tournament" in text
    for answer in (
        Client().get(f"/s/{season}/standings.csv?division=b"),
        club.viewer.get(f"/seasons/{season}/standings.csv", division="b"),
    ):
        assert [row[1] for row in csv.reader(answer.getvalue().decode().splitlines())] == ["name", "Cy", "Di"]
    assert Client().get(f"/s/{season}/standings.csv?division=Z").status_code == 422


def test_a_division_tells_the_public_nothing_that_the_overall_table_hides(club):
    initials = week(club, A="Ann Lee, Bob Orr")
    initials.do("privacy", names="initials")
    in_full = week(club, B="Ann Lee, Cy Fox")
    private = week(club, public=False, B="Bob Orr, Cy Fox", Secret="Di Ray, Ed Roe")
    season = season_of(club, initials, in_full, private, public=True)
    divisions = Client().get(f"/api/v1/public/seasons/{season}").json()["divisions"]
    assert {each["name"]: [row["display_name"] for row in each["standings"]] for each in divisions} == {
        "A": ["Anonymous", "B. O."],
        "B": ["Cy Fox", "Anonymous", "Anonymous"],
    }
