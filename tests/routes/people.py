"""People and their tokens, and the club's own records, through the API."""

from tests.routes.callers import DIRECTOR, LINKS, REFEREE, RIVAL, STAFF, under

PERSON = "api/v1/people/<person>"
WHO_MAY = [
    ("GET", STAFF | RIVAL | LINKS, ["api/v1/me"]),
    ("GET", STAFF | RIVAL, ["api/v1/people"]),
    ("POST", DIRECTOR | RIVAL, ["api/v1/people"]),
    ("GET", STAFF, [PERSON]),
    ("GET POST", DIRECTOR, [f"{PERSON}/interests"]),
    ("POST", DIRECTOR, [f"{PERSON}/interests/<interest>/endings", "club/interests/<interest>/end"]),
    ("GET", REFEREE | RIVAL, ["club/interests"]),
    ("POST", REFEREE, ["club/interests"]),
    ("POST", DIRECTOR, under(PERSON, "roles password-links removals restorations erasures")),
    ("GET POST", STAFF | RIVAL, ["api/v1/tokens"]),
    ("POST", DIRECTOR, ["api/v1/tokens/<token>/revocations"]),
    ("GET", STAFF | RIVAL, under("api/v1", "word-checks club/settings")),
    ("POST", REFEREE | RIVAL, ["api/v1/verifications"]),
]


def play(evening):
    evening.get("/me", evening.club.referee)
    person = f"/people/{evening.post('/people', name='Rosa', role='scorekeeper')['id']}"
    evening.get("/people")
    evening.get(person)
    evening.post(f"{person}/roles", role="referee")
    interest = evening.post(f"{person}/interests", group="Hill School")
    evening.get(f"{person}/interests")
    evening.post(f"{person}/interests/{interest['id']}/endings")
    referee = evening.club.people["referee"]
    evening.open("/club/interests")
    evening.submit("/club/interests", person=referee.pk, group="Hill School")
    evening.submit(f"/club/interests/{referee.interests.get().pk}/end")
    for step in ("password-links", "removals", "restorations", "erasures"):
        evening.post(f"{person}/{step}")
    token = evening.post("/tokens", label="Scoreboard", role="viewer", days=30)
    evening.get("/tokens", evening.club.viewer)
    evening.post(f"/tokens/{token['id']}/revocations")
    evening.get("/word-checks")
    evening.get("/club/settings")
    evening.post("/verifications")
