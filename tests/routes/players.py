"""Keeping the club's players, their ratings and their casual games."""

from urllib.parse import urlsplit

from tests.routes.callers import ANYONE, DIRECTOR, KEEPER, REFEREE, RIVAL, STAFF, under

_MARKS = ["api/v1/games/<game>/rated-marks", *under("api/v1/tournaments/<tournament>", "rated-marks seedings")]

WHO_MAY = [
    ("GET", STAFF | RIVAL, under("api/v1", "players ratings")),
    ("POST", KEEPER | RIVAL, ["api/v1/players"]),
    ("GET", DIRECTOR | RIVAL, ["api/v1/doubles"]),
    ("GET", STAFF, ["api/v1/players/<player>", *under("api/v1/players/<player>", "games record")]),
    ("POST", REFEREE, under("api/v1/players/<player>", "renames details")),
    ("POST", DIRECTOR, under("api/v1/players/<player>", "merges separations distinctions erasures")),
    ("POST", DIRECTOR | RIVAL, ["api/v1/ratings/publications"]),
    ("POST", DIRECTOR, ["api/v1/players/<player>/starting-ratings", "players/<player>/start"]),
    ("GET", STAFF, _MARKS),
    ("POST", DIRECTOR, _MARKS),
    ("GET", REFEREE | RIVAL, ["club/players"]),
    ("POST", KEEPER | RIVAL, ["club/players/add"]),
    ("GET", REFEREE, ["club/players/<player>"]),
    ("POST", REFEREE, ["club/players/<player>/rename"]),
    ("POST", DIRECTOR, under("club/players/<player>", "merge separate distinguish erase")),
    ("GET", STAFF | RIVAL, ["ratings"]),
    ("POST", REFEREE | RIVAL, ["api/v1/paper-games"]),
    ("GET POST", REFEREE | RIVAL, ["games/paper"]),
    ("GET POST", KEEPER, ["api/v1/games/<game>/spectator-links"]),
    ("POST", KEEPER, ["games/<game>/spectators"]),
    ("GET", ANYONE, ["watch/<game>/<secret>"]),
    ("POST", DIRECTOR | RIVAL, ["ratings/publish"]),
    ("GET", ANYONE, ["r/<club>", "players/<player>"]),
    ("GET", STAFF, ["tournaments/<tournament>/ratings"]),
    ("POST", DIRECTOR, ["games/<game>/rated", *under("tournaments/<tournament>", "rated seed")]),
]


def play(evening):
    keep_players(evening)
    keep_players_on_pages(evening)
    keep_ratings(evening)
    keep_casual_games(evening)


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


def keep_players_on_pages(evening):
    evening.submit("/club/players/add", name="Xan Orr", group="Riverside")
    xan = evening.get("/players", search="xan")["results"][0]["id"]
    double = evening.post("/players", name="Orr, Xan")["id"]
    evening.open("/club/players")
    evening.submit(f"/club/players/{xan}/merge", other=double)
    evening.open(f"/club/players/{xan}")
    evening.submit(f"/club/players/{double}/separate")
    evening.submit(f"/club/players/{xan}/distinguish", other=double)
    evening.submit(f"/club/players/{xan}/rename", name="Xanthe Orr", group="", member_number="7")
    evening.submit(f"/club/players/{xan}/erase")


def keep_ratings(evening):
    sue = evening.get(evening.exported["table-game"])["seats"][0]["player"]
    evening.post(f"{evening.exported['table-game']}/rated-marks", rated=True)
    evening.get(f"{evening.exported['table-game']}/rated-marks")
    evening.post("/ratings/publications", public=True)
    evening.post(f"/players/{sue}/starting-ratings", rating=1280)
    evening.submit(f"/players/{sue}/start", rating=1820)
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

    evening.open(f"{friendly}/ratings", "/ratings", "/r/harbour", f"/players/{sue}")
    evening.submit(f"{friendly}/seed")
    evening.submit(f"{friendly}/rated", rated="yes")
    evening.submit(f"{evening.exported['table-game']}/rated", rated="no")
    evening.submit("/ratings/publish", public="no")
    evening.submit("/ratings/publish", public="yes")


def keep_casual_games(evening):
    scores = [{"name": "Ann Lee", "total": 310, "cards": 2}, {"name": "Tam", "total": 285}]
    evening.post("/paper-games", played_on="2026-01-09", scores=scores)
    evening.open("/games/paper")
    evening.submit("/games/paper", played_on="2026-01-09", name_1="Ann Lee", total_1=310, name_2="Tam", total_2=285)
    game = evening.club.game("Ann Lee", "Tam").path
    evening.submit(f"{game}/spectators", do="open")
    evening.post(f"{game}/spectator-links", open=False)
    evening.post(f"{game}/spectator-links", open=True)
    evening.open(urlsplit(evening.get(f"{game}/spectator-links")["url"]).path)
