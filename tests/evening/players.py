"""Keeping the club's players, and their ratings."""

from tests.evening.callers import DIRECTOR, KEEPER, REFEREE, RIVAL, STAFF, under

_MARKS = ["api/v1/games/<game>/rated-marks", *under("api/v1/tournaments/<tournament>", "rated-marks seedings")]

WHO_MAY = [
    ("GET", STAFF | RIVAL, under("api/v1", "players ratings")),
    ("POST", KEEPER | RIVAL, ["api/v1/players"]),
    ("GET", DIRECTOR | RIVAL, ["api/v1/doubles"]),
    ("GET", STAFF, ["api/v1/players/<player>", *under("api/v1/players/<player>", "games record")]),
    ("POST", REFEREE, under("api/v1/players/<player>", "renames details")),
    ("POST", DIRECTOR, under("api/v1/players/<player>", "merges separations distinctions erasures")),
    ("POST", DIRECTOR | RIVAL, ["api/v1/ratings/publications"]),
    ("GET", STAFF, _MARKS),
    ("POST", DIRECTOR, _MARKS),
]


def play(evening):
    keep_players(evening)
    keep_ratings(evening)


def keep_players(evening):
    ann = evening.post("/players", name="Ann Lee", member_number="1042")["id"]
    anne = evening.post("/players", name="Anne Lee")["id"]
    evening.get("/doubles")
    evening.post(f"/players/{ann}/details", group="Riverside")
    evening.post(f"/players/{anne}/merges", into=ann)
    evening.post(f"/players/{anne}/separations")
    evening.post(f"/players/{anne}/distinctions", other=ann)
    evening.post(f"/players/{anne}/renames", name="Anne Leigh")
    evening.post(f"/players/{anne}/erasures")


def keep_ratings(evening):
    sue = evening.get("/players", search="sue")["results"][0]["id"]
    evening.post(f"{evening.exported['table-game']}/rated-marks", rated=True)
    evening.get(f"{evening.exported['table-game']}/rated-marks")
    evening.post("/ratings/publications", public=True)
    evening.get("/ratings")
    evening.get(f"/players/{sue}")
    evening.get(f"/players/{sue}/games", limit=1)
    evening.get(f"/players/{sue}/record")

    friendly = f"/tournaments/{evening.post('/tournaments', name='Spring Friendly')['id']}"
    evening.post(f"{friendly}/rated-marks", rated=False)
    evening.get(f"{friendly}/rated-marks")
    evening.post(f"{friendly}/entrants", player=sue)
    evening.post(f"{friendly}/entrants", name="Ann Lee")
    evening.post(f"{friendly}/seedings", first_round=True)
    evening.get(f"{friendly}/seedings")
