"""The desk, the wall, a game's page and the audit trail."""

from tests.evening.callers import KEEPER, REFEREE, RIVAL, STAFF, under

WHO_MAY = [
    ("GET", STAFF | RIVAL, ["", "tables", "audit", "audit.csv"]),
    ("GET POST", KEEPER | RIVAL, ["games/new"]),
    ("GET", REFEREE | RIVAL, ["desk"]),
    ("POST", REFEREE | RIVAL, ["audit/check"]),
    ("GET", STAFF, ["games/<game>"]),
    ("POST", REFEREE, under("desk/<game>/<case>", "rule claim")),
    ("POST", REFEREE, under("games/<game>", "orders/<name> links/<seat>")),
]


def play(evening):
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
