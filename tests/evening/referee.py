"""The desk, the wall, a game's page and the audit trail."""

from tests.evening.callers import KEEPER, REFEREE, RIVAL, STAFF, TABLE, under

GAME = "api/v1/games/<game>"
WHO_MAY = [
    ("GET", STAFF | RIVAL, ["", "tables", "audit", "audit.csv"]),
    ("GET POST", KEEPER | RIVAL, ["games/new"]),
    ("GET", REFEREE | RIVAL, ["desk"]),
    ("POST", REFEREE | RIVAL, ["audit/check"]),
    ("POST", KEEPER | TABLE, [f"{GAME}/protests"]),
    ("POST", REFEREE, [f"{GAME}/warnings"]),
    ("GET", STAFF, ["games/<game>"]),
    ("POST", REFEREE, under("desk/<game>/<case>", "rule claim")),
    ("POST", REFEREE, under("games/<game>", "orders/<name> links/<seat>")),
]


def play(evening):
    use_the_pages(evening)
    hear_a_protest(evening)


def use_the_pages(evening):
    evening.open("/games/new")
    path = evening.submit("/games/new", player=["Sue", "Bob"], timer_seconds=20)["Location"]
    summons = evening.post(f"{path}/summonses", seat=1)["game"]["cases"][0]["id"]
    evening.open("/", "/desk", "/tables", path)
    case = f"{path.replace('/games/', '/desk/')}/{summons}"
    evening.submit(f"{case}/claim")
    evening.submit(f"{case}/rule", choice="resolved", reason="A tile was found")
    evening.submit(f"{path}/orders/adjustments", seat=1, points=5, reason="Added up wrongly")
    evening.submit(f"{path}/links/0")
    evening.open("/audit", "/audit.csv")
    evening.submit("/audit/check")


def hear_a_protest(evening):
    path = "/games/" + evening.post("/games", players=["Sue", "Bob", "Ana"])["id"]

    def send(name, **body):
        cases = evening.post(f"{path}/{name}", **body)["game"]["cases"]
        return cases[0]["id"] if cases else None

    send("draws", tiles="NOSEHRATILCD")
    send("calls", seat=1, word="NOSHT")
    send("calls", seat=2, word="TRAIL")
    send("busts", seat=3, cause="timeout")
    challenge = send("challenges", seat=2, target=1)
    send("rulings", case=challenge, choice="invalid")
    send("rulings", case=send("appeals", seat=3), choice="lifted")
    send("calls", seat=3, word="CHILD")
    send("scores", seat=2)
    send("scores", seat=3)
    send("rulings", case=send("summonses", note="A slip lies past a ruling."), choice="resolved")
    send("warnings", seat=2, reason="Distracting an opponent")
    protest = send("protests", seat=1, against=challenge)
    send("rulings", case=protest, choice="reversed", reason="The ruling was mistaken")
