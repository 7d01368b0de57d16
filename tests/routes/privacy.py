"""Choosing what the public sees."""

from tests.routes.callers import DIRECTOR, RIVAL, STAFF

WHO_MAY = [
    ("GET", STAFF | RIVAL, ["api/v1/club/privacy"]),
    ("POST", DIRECTOR | RIVAL, ["api/v1/club/privacy"]),
    ("POST", DIRECTOR, ["api/v1/players/<player>/anonymity", "api/v1/tournaments/<tournament>/privacy"]),
    ("GET", STAFF, ["api/v1/tournaments/<tournament>/privacy"]),
    ("GET POST", DIRECTOR | RIVAL, ["club/privacy"]),
    ("POST", DIRECTOR, ["club/privacy/anonymous"]),
    ("GET", DIRECTOR | RIVAL, ["api/v1/lapsed-players", "club/privacy/lapsed"]),
    ("POST", DIRECTOR | RIVAL, ["api/v1/lapsed-players/erasures", "club/privacy/lapsed/erase"]),
]


def play(evening):
    player = evening.get(f"{evening.tournament}/entrants")["results"][0]["player"]
    evening.post("/club/privacy", names="first_name", groups=False)
    evening.post(f"/players/{player}/anonymity", anonymous=True)
    evening.get("/club/privacy")
    evening.post(f"{evening.tournament}/privacy", public=False, names="initials")
    evening.get(f"{evening.tournament}/privacy")
    evening.open("/club/privacy")
    evening.submit("/club/privacy/anonymous", player=player)
    evening.submit("/club/privacy", names="full", groups="on")
    lapsed = evening.get("/lapsed-players", since="2020-01-01")
    evening.post("/lapsed-players/erasures", since=lapsed["since"], preview=lapsed["preview"])
    evening.open("/club/privacy/lapsed")
    evening.submit("/club/privacy/lapsed/erase", since=lapsed["since"], preview=lapsed["preview"])
