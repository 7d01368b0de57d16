"""Each choice of privacy takes hold on everything that showed the name before it."""

import json
import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kerflip_api import asgi
from tests.support.school_cup import ANN, OTTOLINE, ROSTER, SchoolCup
from tests.support.sites import Markup
from tests.support.stranger import leaks, published_files, read_as_stranger

SURNAMES = [name.split()[1] for name, _ in ROSTER]
SCHOOLS = ["Zebulon", "Yarrowby"]


class Town:
    """A club that has made everything public, and a stranger who reads all of it."""

    def __init__(self, club):
        self.club = club
        self.cup = cup = SchoolCup(club, public=True, team_size=3)
        cup.do("categories", name="Infants", entrants=[cup.entrants[OTTOLINE], cup.entrants[ANN]])
        prizes = [{}, {"category": "Infants"}, {"kind": "best_word"}, {"kind": "highest_game", "place": 2}]
        cup.do("prizes", prizes=prizes, several=False)
        season = club.director.post("/seasons", {"name": "League", "tournaments": [cup.id], "public": True}).json()
        assert club.director.post("/ratings/publications", {"public": True}).status_code == 201
        casual = club.game(ROSTER[OTTOLINE][0], "Kit", label="Umbrecht's table")
        assert casual.created["seats"][0]["player"] == cup.entrants[OTTOLINE]
        invitation = club.director.post(f"{casual.path}/spectator-links", {"open": True}).json()["url"]
        self.handed_out = {urlsplit(invitation).path}
        self.slips = {f"/check?hash={table['head']}" for table in cup.read("rounds")[0]["tables"] if table["head"]}
        self.values = {
            "club": [club.record.slug],
            "season": [season["id"]],
            "tournament": [cup.id],
            "game": [table["game"] for table in cup.tables],
            "hash": [table["head"] for table in cup.read("rounds")[0]["tables"] if table["head"]],
            "entrant": cup.entrants,
            "player": cup.entrants,
            "round": [1, 2],
            "table": [1],
        }

    def read_all(self):
        read = read_as_stranger(self.values, self.handed_out | self.slips)
        return read | published_files(self.club.director, self.values)


CHOICES = {
    "the club's": (lambda town: town.club.director.post("/club/privacy", {"names": "initials"})),
    "the tournament's": (lambda town: town.cup.send("privacy", names="first_name", groups=False)),
    "one player's": (
        lambda town: town.club.director.post(f"/players/{town.cup.entrants[OTTOLINE]}/anonymity", {"anonymous": True})
    ),
}
HIDDEN = {
    "the club's": [*SURNAMES, "Ottoline"],
    "the tournament's": SURNAMES + SCHOOLS,
    "one player's": ["Ottoline", "Umbrecht"],
}


@pytest.mark.parametrize("choice", CHOICES)
def test_a_hidden_name_is_in_no_public_page_route_or_file(club, choice):
    town = Town(club)
    if choice != "the club's":  # whose search is of a tournament under way
        town.cup.do("closings")
    before = town.read_all()
    in_full = {address for address, _ in leaks(before, HIDDEN[choice])}
    for kind in ("/t/", "/watch/", "/r/", "/s/", "/players/", "/api/v1/public/", "/api/v1/seasons/", *town.handed_out):
        assert any(address.startswith(kind) for address in in_full), f"The search reached no name under {kind}"
    assert CHOICES[choice](town).status_code == 201
    found = town.read_all()
    assert {address for address in in_full if "/players/" not in address} <= found.keys()
    assert sum("/players/" in address for address in found) == sum("/players/" in address for address in before)
    assert leaks(found, HIDDEN[choice]) == []


def test_searching_for_a_hidden_name_does_not_say_who_it_is(club, client):
    town = Town(club)
    town.cup.do("privacy", names="initials", groups=False)
    for address, field in [(f"/t/{town.cup.id}", "find"), (f"/r/{club.record.slug}", "search")]:

        def seen(typed, address=address, field=field):
            return Markup(Client().get(address, {field: typed}).text).text.replace(typed, "")

        assert seen("Vantongeren") == seen("Vnobodyatall")
        assert seen("Zebulon") == seen("Nobodyatall") != seen("B. V.")


def test_an_anonymous_player_is_not_listed_under_their_school(club, client):
    cup = SchoolCup(club, rounds=1, public=True, team_size=3)
    club.director.post(f"/players/{cup.entrants[ANN]}/anonymity", {"anonymous": True})
    standings, teams = Markup(client.get(f"/t/{cup.id}").text).text.split("Players who count")
    assert "Anonymous" in standings and "Zebulon School" in teams and "Anonymous" not in teams


@pytest.mark.parametrize("pattern", asgi.SOCKETS)
def test_no_socket_tells_a_stranger_a_hidden_name(server, pattern):
    director = server.client(server.new_club().tokens["director"])
    cup = director.post("/tournaments", json={"name": "School Cup", "public": True}).json()["id"]
    director.post(f"/tournaments/{cup}/privacy", json={"names": "initials"}).raise_for_status()
    for name, _ in ROSTER[:2]:
        director.post(f"/tournaments/{cup}/entrants", json={"name": name})
    director.post(f"/tournaments/{cup}/rounds", json={})
    [table] = director.post(f"/tournaments/{cup}/rounds/1/release", json={}).json()["tables"]
    ids = {"game": table["game"], "tournament": cup}
    path = re.sub(r"\(\?P<(\w+)>.*?\)", lambda part: ids[part[1]], pattern).removeprefix("^").removesuffix("/?$")
    with connect(f"ws://127.0.0.1:{server.port}/{path}", proxy=None) as socket:
        socket.send(json.dumps({"token": None}))
        try:
            told = socket.recv(10)
        except ConnectionClosed as closed:
            told = str(closed)
    assert leaks({path: told}, SURNAMES) == []
