"""On a real server: a club that the first release stored, and the background work."""

import json

import pytest

from results.ratings.rules import NEWCOMER, rate
from tests.support.server import ROOT, eventually

RELEASE = ROOT / "tests/data/release-1"


def ratings_from(answers):
    """Straight from the rounds as that release gave them."""
    skills = {}
    rounds = [each for path, answer in answers.items() if path.endswith("/rounds") for each in answer["results"]]
    for scores in (table["scores"] for each in rounds for table in each["tables"] if table["scores"]):
        players = [score["entrant"] for score in scores]
        before = [skills.get(player, NEWCOMER) for player in players]
        skills.update(zip(players, rate(before, [score["place"] for score in scores]), strict=True))
    assert len(skills) > 4
    return {player: skill.rating for player, skill in skills.items()}


@pytest.mark.both_databases
def test_a_club_stored_before_there_were_ratings_has_them_and_its_doubles(own_server):
    own_server.run("restore", str(RELEASE / "backup.zip"))
    own_server.run("confirmaccess", "--yes")
    stored = json.loads((RELEASE / "expected.json").read_text())
    director = own_server.start().client(stored["token"])
    ratings = director.get("/ratings").json()
    assert not ratings["catching_up"]
    assert {row["player"]: row["rating"] for row in ratings["results"]} == ratings_from(stored["answers"])

    doubles = director.get("/doubles").json()["results"]
    pairs = {frozenset((double["player"]["group"], double["into"]["group"])) for double in doubles}
    assert [double["into"]["name"] for double in doubles] == ["Bob", "Sue"]
    assert pairs == {frozenset(("", "Hill School"))}
    [anna] = director.get("/players", params={"search": "ANNA"}).json()["results"]
    assert director.get(f"/players/{anna['id']}/record").json()["best_words"]

    own_server.run("rebuild")
    assert director.get("/ratings").json() == ratings


@pytest.mark.both_databases
def test_the_server_works_through_a_backlog_by_itself(live_club):
    director = live_club.client("director")
    game = f"/games/{director.post('/games', json={'players': ['Ann', 'Bob']}).json()['id']}"
    director.post(f"{game}/adjustments", json={"seat": 1, "points": 10, "reason": "Test"})
    director.post(f"{game}/endings", json={"reason": "Test"})
    director.post(f"{game}/confirmations")

    def leave_it_waiting():
        from clubs.models import Club
        from results.ratings.models import Backlog, Result

        club = Club.objects.get(slug=live_club.slug)
        Result.objects.filter(club=club).update(rated=True)
        Backlog.objects.create(club=club, start=0)

    live_club.server.inside(leave_it_waiting)
    eventually(lambda: not director.get("/ratings").json()["catching_up"])
    assert [row["name"] for row in director.get("/ratings").json()["results"]] == ["Ann", "Bob"]
