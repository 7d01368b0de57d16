"""Every route, page and socket, tried as every kind of caller. A route that is not in the table fails the test."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from websockets.sync.client import connect

from clubs.models import Token
from clubs.tokens import create_token, revoke_token
from eventlog.facts import OPERATOR
from kerflip_api import asgi
from kerflip_api.openapi.components import examples
from tests.support.api import Api
from tests.support.tournament import ApiTournament

# The API's callers come as tokens and the pages' as sessions. A table, a seat or a revoked token has no session.
DIRECTOR = {"director"}
REFEREE = DIRECTOR | {"referee"}
KEEPER = REFEREE | {"scorekeeper"}
STAFF = KEEPER | {"viewer"}
TABLE, RIVAL = {"table"}, {"another club's director"}  # a rival is let in only where the route names no object
LINKS = TABLE | {"another table", "a seat of another game"}
ANYONE = STAFF | RIVAL | LINKS | {"nobody", "a revoked token"}

GAME, CUP, CUP_PAGE = "api/v1/games/<game>", "api/v1/tournaments/<tournament>", "tournaments/<tournament>"


def under(base, names):
    return [f"{base}/{name}" for name in names.split()]


TABLE_COMMANDS = """draws calls timers busts scores challenges helps ties settlements redraws appeals summonses
    amendments cards confirmations endings forfeits rewinds batches corrections"""
WHO_MAY = [
    ("GET", ANYONE, ["healthz", "api/v1/schema", "api/v1/docs", "sign-in", "check", "pad", "play"]),
    ("POST", ANYONE, ["sign-in", "sign-out"]),
    ("GET", set(), ["set-up/<secret>", "welcome/<person_id>/<secret>", "demo/<secret>"]),  # each needs its secret
    ("POST", set(), ["set-up/<secret>", "welcome/<person_id>/<secret>", "demo/try/<what>", f"{GAME}/acceptances"]),
    # The API
    ("GET", STAFF | RIVAL | LINKS, ["api/v1/club"]),
    ("GET", LINKS, ["api/v1/link"]),
    ("GET", STAFF | RIVAL, under("api/v1", "games cases events dictionaries tile-sets tournaments")),
    ("POST", KEEPER | RIVAL, ["api/v1/games"]),
    ("POST", REFEREE | RIVAL, under("api/v1", "dictionaries tile-sets")),
    ("POST", REFEREE, ["api/v1/dictionaries/<slug>/checks"]),
    ("GET", DIRECTOR | RIVAL, ["api/v1/webhooks"]),
    ("POST", DIRECTOR | RIVAL, under("api/v1", "webhooks tournaments")),
    ("GET", DIRECTOR, ["api/v1/webhooks/<webhook>/deliveries"]),
    ("POST", DIRECTOR, under("api/v1/webhooks/<webhook>", "deliveries removals")),
    ("GET", STAFF | TABLE, [GAME, *under(GAME, "events sheet export")]),
    ("GET", REFEREE, [f"{CUP}/tokens"]),
    ("GET", KEEPER, [f"{GAME}/tokens"]),
    ("POST", KEEPER | TABLE, under(GAME, TABLE_COMMANDS)),
    ("POST", REFEREE, under(GAME, "rulings adjustments pauses resumptions voidings time-calls tokens")),
    ("GET", STAFF, [CUP, *under(CUP, "entrants rounds rounds/<round> standings standings.csv events export")]),
    ("POST", DIRECTOR, under(CUP, "settings closings reopenings entrants imports check-ins withdrawals returns")),
    ("POST", DIRECTOR, under(CUP, "rounds rounds/<round>/release rounds/<round>/moves")),
    ("POST", REFEREE, under(CUP, "clocks extensions time-calls pauses resumptions messages")),
    ("POST", REFEREE, [f"{CUP}/rounds/<round>/tables/<table>/results"]),
    # The pages
    ("GET", STAFF | RIVAL, ["", "tables", "audit", "audit.csv", "club", "club/tokens", "tournaments"]),
    ("POST", STAFF | RIVAL, ["club/tokens"]),
    ("GET POST", KEEPER | RIVAL, ["games/new"]),
    ("GET", REFEREE | RIVAL, ["desk", "club/players"]),
    ("GET POST", REFEREE | RIVAL, under("club", "words tiles")),
    ("POST", REFEREE | RIVAL, ["audit/check", "club/words/look-up"]),
    ("GET POST", DIRECTOR | RIVAL, ["club/people", "club/webhooks", "tournaments/new"]),
    ("GET", STAFF, ["games/<game>", "watch/<game>", "t/<tournament>", CUP_PAGE]),
    ("GET", STAFF, under("t/<tournament>", "projector rounds/<round> standings.csv")),
    ("GET", STAFF, under(CUP_PAGE, "entrants standings rounds/<round> rounds/<round>/print/<paper>")),
    ("GET", REFEREE, [f"{CUP_PAGE}/cards"]),
    (
        "POST",
        REFEREE,
        [*under("desk/<game>/<case>", "rule claim"), *under("games/<game>", "orders/<name> links/<seat>")],
    ),
    ("POST", REFEREE, ["club/players/<player>/rename", f"{CUP_PAGE}/room/<what>"]),
    ("GET POST", REFEREE, [f"{CUP_PAGE}/rounds/<round>/tables/<table>"]),
    ("GET POST", DIRECTOR, under(CUP_PAGE, "settings rounds/<round>/seating")),
    ("POST", DIRECTOR, under(CUP_PAGE, "pair close reopen rounds/<round>/release")),
    ("POST", DIRECTOR, under(f"{CUP_PAGE}/entrants", "add import change withdraw-absent")),
    ("POST", DIRECTOR, ["club/people/<other>", "club/players/<player>/erase", "club/tokens/<token>/revoke"]),
    ("POST", DIRECTOR, under("club/webhooks/<webhook>", "remove again")),
]
TABLED = {(method, route): who for methods, who, routes in WHO_MAY for method in methods.split() for route in routes}


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


class Hall:
    """One of everything, and a request to each route that is good enough to reach the check of the caller."""

    def __init__(self, club, other_club):
        game, cup = club.game(), ApiTournament(club, players=2)
        cup.next_round()
        club.referee.upload("/dictionaries", name="Ours", file=_file("NOSE"))
        revoked = create_token(club.people["director"], OPERATOR, "Revoked")
        revoke_token(Token.objects.get(label="Revoked"), OPERATOR)
        self.values = {
            "game": game.id,
            "tournament": cup.id,
            "player": cup.entrants[0],
            "slug": "ours",
            "secret": "guess",
            "round": 1,
            "table": 1,
            "case": 1,
            "seat": 0,
            "paper": "slips",
            "name": "pauses",
            "what": "message",
            "webhook": club.director.post("/webhooks", {"url": "https://scores.example"}).json()["id"],
            "token": club.people["director"].tokens.get(revoked_at=None).pk,
            **dict.fromkeys(("other", "person_id"), club.people["viewer"].pk),
        }
        self.bodies = {re.sub(r"{(\w+)}", r"<\1>", key): each["request"] for key, each in examples()["routes"].items()}
        self.form = {"name": "Someone", "do": "withdraw", "entrant": cup.entrants[0], "choice": "valid", "cursor": 1}
        self.form |= {"version": 1, "word": "NOSE", "dictionary": "default", "reason": "Test", "pasted": "Ann Lee"}
        self.tokens = {role: getattr(club, role).client for role in STAFF} | {
            "nobody": Api(None).client,
            "another club's director": other_club.director.client,
            "table": game.table.client,
            "another table": club.game().table.client,
            "a seat of another game": Api(club.game(mode="online").created["tokens"]["seats"][0]).client,
            "a revoked token": Api(revoked).client,
        }
        self.sessions = {role: club.signed_in(role) for role in STAFF} | {
            "another club's director": other_club.signed_in("director")
        }

    def send(self, client, method, route):
        path = "/" + re.sub(r"<(\w+)>", lambda found: str(self.values[found[1]]), route)
        body = self.bodies.get(f"POST /{route}") if route.startswith("api/") else self.form
        with transaction.atomic():
            if method == "GET":
                answer = client.get(path)
            elif body is self.form or "file" in (body or {}):
                answer = client.post(path, body | ({"file": _file(body["file"])} if "file" in body else {}))
            else:
                answer = client.post(path, json.dumps(body or {}), "application/json")
            transaction.set_rollback(True)
        assert answer.status_code < 500
        return answer

    def admitted(self, method, route):
        def let_in(caller):
            by_session = not route.startswith("api/") and route != "sign-out"
            answer = self.send((by_session and self.sessions.get(caller)) or self.tokens[caller], method, route)
            return answer.status_code not in (401, 403, 404, 405) and not (
                route != "sign-out" and answer.get("Location", "").startswith("/sign-in")
            )

        return set(filter(let_in, ANYONE))


def _file(text):
    return SimpleUploadedFile("file", text.encode())


def test_each_route_lets_in_just_those_whom_the_table_names(club, other_club):
    hall, served = Hall(club, other_club), set(routes(get_resolver().url_patterns))
    assert served == {route for _, route in TABLED}
    found = {(method, route): hall.admitted(method, route) for route in served for method in ("GET", "POST")}
    assert {key: who for key, who in found.items() if who != TABLED.get(key, set())} == {}


def test_every_write_by_a_session_needs_its_csrf_token(club, other_club):
    hall, browser = Hall(club, other_club), Client(enforce_csrf_checks=True)
    browser.force_login(club.people["director"])
    answers = {route: hall.send(browser, method, route) for method, route in TABLED if method == "POST"}
    assert not [
        route
        for route, answer in answers.items()
        if answer.status_code != 403 or not re.search("CSRF|expired", answer.text)
    ]


SOCKETS = {r"^ws/v1/games/(?P<game>[0-9a-f-]+)/?$": STAFF | TABLE, r"^ws/v1/news/?$": STAFF | RIVAL}


@pytest.mark.parametrize("pattern", SOCKETS)
def test_each_socket_lets_in_just_those_whom_the_table_names(server, pattern):
    assert asgi.SOCKETS.keys() == SOCKETS.keys()
    club = server.new_club()
    game, revoked = club.game(), club.signed_in("Rosa")
    revoked.post(re.search(r"/club/tokens/\S+/revoke", revoked.get("/club/tokens").text)[0])
    tokens = {role: club.tokens[role] for role in STAFF} | {
        "nobody": None,
        "another club's director": server.new_club().tokens["director"],
        "table": game.tokens["table"],
        "another table": club.game().tokens["table"],
        "a seat of another game": club.game(mode="online").tokens["seats"][0],
        "a revoked token": club.tokens["second_referee"],
    }
    path = f"/ws/v1/games/{game.id}" if "game" in pattern else "/ws/v1/news"

    def let_in(token=None, **headers):
        with connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None, additional_headers=headers) as socket:
            socket.send(json.dumps({"token": token}))
            return "now" in json.loads(socket.recv(10))

    assert {caller for caller in ANYONE if let_in(tokens[caller])} == SOCKETS[pattern]
    cookie = f"sessionid={revoked.cookies['sessionid']}"
    assert [let_in(Cookie=cookie, Origin=origin) for origin in (server.url, "http://elsewhere.example")] == [
        True,
        False,
    ]
