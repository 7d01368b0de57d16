"""Keeping a season, and starting from last week."""

from tests.routes.callers import ANYONE, DIRECTOR, RIVAL, STAFF, under
from tests.support.api import Api

SEASON = "api/v1/seasons/<season>"
WHO_MAY = [
    ("GET", STAFF | RIVAL, ["api/v1/seasons", "seasons"]),
    ("POST", DIRECTOR | RIVAL, ["api/v1/seasons"]),
    ("GET", STAFF, [SEASON, *under(SEASON, "standings standings.csv")]),
    ("POST", DIRECTOR, [*under(SEASON, "settings removals"), "api/v1/tournaments/<tournament>/copies"]),
    ("GET", STAFF, ["seasons/<season>", "s/<season>", "s/<season>/standings.csv"]),
    ("GET", ANYONE, ["api/v1/public/seasons/<season>"]),
    ("GET POST", DIRECTOR | RIVAL, ["seasons/new"]),
    ("GET POST", DIRECTOR, ["seasons/<season>/settings", "tournaments/<tournament>/copy"]),
    ("POST", DIRECTOR, ["seasons/<season>/remove"]),
]


def play(evening):
    tournament = evening.exported["tournament"]
    season = evening.post("/seasons", name="Winter League", best=8)["id"]
    path = f"/seasons/{season}"
    evening.post(f"{path}/settings", tournaments=[tournament.rpartition("/")[2]])
    evening.post(f"{tournament}/copies", name="Winter Open 2", seasons=[season])
    for part in ("", "/standings", "/standings.csv"):
        evening.get(path + part)
    evening.get("/seasons")
    evening.open("/seasons", "/seasons/new", path, f"{path}/settings", f"/s/{season}", f"/s/{season}/standings.csv")
    evening.open(f"{tournament}/copy")
    evening.submit(f"{tournament}/copy", name="Winter Open 3", seasons=season)
    evening.post(f"{path}/settings", public=True)
    evening.get(f"/public{path}", Api(None))
    evening.post(f"{path}/removals")
    page = evening.submit("/seasons/new", name="Spring League", scoring="places", place_points="3 2 1")["Location"]
    evening.submit(f"{page}/settings", name="Spring League", scoring="game_points", place_points="3 2 1", best=4)
    evening.submit(f"{page}/remove")
