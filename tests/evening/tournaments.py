"""One tournament through the API, and one through the pages."""

from tests.evening.callers import DIRECTOR, REFEREE, RIVAL, STAFF, under

CUP = "api/v1/tournaments/<tournament>"
CUP_PAGE = "tournaments/<tournament>"
WHO_MAY = [
    ("GET", STAFF | RIVAL, ["api/v1/tournaments", "tournaments"]),
    ("POST", DIRECTOR | RIVAL, ["api/v1/tournaments"]),
    ("GET", REFEREE, [f"{CUP}/tokens", f"{CUP_PAGE}/cards"]),
    ("GET", STAFF, [CUP, *under(CUP, "entrants rounds rounds/<round> standings standings.csv events export")]),
    ("POST", DIRECTOR, under(CUP, "settings closings reopenings entrants imports check-ins withdrawals returns")),
    ("POST", DIRECTOR, under(CUP, "rounds rounds/<round>/release rounds/<round>/moves")),
    ("POST", REFEREE, under(CUP, "clocks extensions time-calls pauses resumptions messages")),
    ("POST", REFEREE, [f"{CUP}/rounds/<round>/tables/<table>/results"]),
    ("GET POST", DIRECTOR | RIVAL, ["tournaments/new"]),
    ("GET", STAFF, ["t/<tournament>", *under("t/<tournament>", "projector rounds/<round> standings.csv")]),
    ("GET", STAFF, [CUP_PAGE, *under(CUP_PAGE, "entrants standings rounds/<round> rounds/<round>/print/<paper>")]),
    ("POST", REFEREE, [f"{CUP_PAGE}/room/<what>"]),
    ("GET POST", REFEREE, [f"{CUP_PAGE}/rounds/<round>/tables/<table>"]),
    ("GET POST", DIRECTOR, under(CUP_PAGE, "settings rounds/<round>/seating")),
    ("POST", DIRECTOR, under(CUP_PAGE, "pair close reopen rounds/<round>/release")),
    ("POST", DIRECTOR, under(f"{CUP_PAGE}/entrants", "add import change withdraw-absent")),
]


def play(evening):
    created = evening.post("/tournaments", name="Winter Open", table_size=2, pairing="swiss", rounds=1)
    path = evening.tournament = evening.exported["tournament"] = f"/tournaments/{created['id']}"
    take_entries(evening, path)
    play_a_round(evening, path)
    evening.post(f"{path}/closings")
    evening.post(f"{path}/reopenings", reason="One more check")
    evening.post(f"{path}/closings")
    for part in ("", "/entrants", "/rounds", "/rounds/1", "/standings", "/standings.csv", "/tokens", "/export"):
        evening.get(path + part)
    evening.get(f"{path}/events", limit=2)
    evening.get("/tournaments")
    direct_from_the_pages(evening)


def take_entries(evening, path):
    evening.post(f"{path}/settings", round_minutes=30)
    sue = evening.post(f"{path}/entrants", name="Sue", group="Hill School")["id"]
    evening.upload(f"{path}/imports", "Name,Club\nBob,Hill School\nZoë,Riverside\nKit,Riverside\nTam,\n")
    evening.post(f"{path}/check-ins", entrant=sue)
    evening.post(f"{path}/withdrawals", entrant=sue, reason="Parking")
    evening.post(f"{path}/returns", entrant=sue)


def play_a_round(evening, path):
    first, second = (table["entrants"][0] for table in evening.post(f"{path}/rounds")["tables"])
    evening.post(f"{path}/rounds/1/moves", moves=[{"entrant": first, "table": 2}, {"entrant": second, "table": 1}])
    played, on_paper = evening.post(f"{path}/rounds/1/release")["tables"]
    evening.post(f"{path}/clocks")
    evening.post(f"{path}/extensions", table=1, minutes=5)
    evening.post(f"{path}/pauses", reason="Fire drill")
    evening.post(f"{path}/resumptions")
    evening.post(f"{path}/messages", text="Five minutes left.")
    game = f"/games/{played['game']}"
    evening.post(f"{game}/draws", tiles="NOSEHRATIL")
    evening.post(f"{game}/calls", seat=1, word="NOSE")
    evening.post(f"{path}/time-calls")
    evening.post(f"{game}/busts", seat=2, cause="pass")
    evening.post(f"{game}/scores", seat=1)
    evening.post(f"{game}/confirmations")
    evening.post(f"{game}/rewinds", reason="Too soon")
    evening.post(f"{game}/confirmations")
    totals = zip(on_paper["entrants"], (310, 285), strict=True)
    scores = [{"entrant": entrant, "total": total, "cards": 1} for entrant, total in totals]
    evening.post(f"{path}/rounds/1/tables/2/results", scores=scores)


def direct_from_the_pages(evening):
    evening.open("/tournaments", "/tournaments/new")
    created = evening.submit("/tournaments/new", name="Spring Cup", table_size=2, pairing="mix", rounds=1)
    path = created["Location"].removesuffix("/entrants")
    evening.open(f"{path}/settings")
    evening.submit(f"{path}/settings", name="Spring Cup", rounds=1, round_minutes=30)
    for name in ("Ida", "Leo", "Nia"):
        evening.submit(f"{path}/entrants/add", name=name)
    evening.submit(f"{path}/entrants/import", pasted="Omar Hale\nPia Stone")
    ida, leo, _ = (each["id"] for each in evening.get(f"{path}/entrants")["results"])
    for entrant in (ida, leo):
        evening.submit(f"{path}/entrants/change", entrant=entrant, do="check-in")
    evening.open(f"{path}/entrants")
    evening.submit(f"{path}/entrants/withdraw-absent")
    evening.submit(f"{path}/pair")
    evening.open(f"{path}/rounds/1/seating")
    evening.submit(f"{path}/rounds/1/seating", **{f"to-{ida}": 2, f"to-{leo}": 2})
    evening.submit(f"{path}/rounds/1/release", version=evening.get(path)["version"])
    evening.submit(f"{path}/room/clock", minutes=30)
    [table] = evening.get(f"{path}/rounds/1")["tables"]
    paper = f"{path}/rounds/1/tables/{table['number']}"
    evening.open(path, f"{path}/rounds/1", f"{path}/cards", f"{path}/rounds/1/print/slips", paper)
    evening.submit(paper, **{f"total-{ida}": 300, f"cards-{ida}": 1, f"total-{leo}": 280, f"cards-{leo}": 0})
    public = path.replace("/tournaments/", "/t/")
    evening.open(f"{path}/standings", public, *under(public, "projector rounds/1 standings.csv"))
    evening.submit(f"{path}/close")
    evening.submit(f"{path}/reopen", reason="One more check")
