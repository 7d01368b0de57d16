"""A tournament through Django's test client."""

from tests.support.api import Api


class ApiTournament:
    def __init__(self, club, players=8, **options):
        self.api = club.director
        answer = self.api.post("/tournaments", {"name": "Winter Open", **options})
        assert answer.status_code == 201, answer.content
        self.id, self.path = answer.json()["id"], f"/tournaments/{answer.json()['id']}"
        self.entrants = [self.do("entrants", name=f"Player {number}")["id"] for number in range(1, players + 1)]

    def send(self, name, /, **body):
        return self.api.post(f"{self.path}/{name}", body)

    def do(self, name, /, **body):
        answer = self.send(name, **body)
        assert answer.status_code == 201, answer.content
        return answer.json()

    def read(self, name):
        answer = self.api.get(f"{self.path}/{name}").json()
        return answer.get("results", answer)

    def next_round(self, **body):
        """Its tables."""
        return self.do(f"rounds/{self.do('rounds', **body)['number']}/release")["tables"]

    def order(self, table, name, by=None, **body):
        return (by or self.api).post(f"/games/{table['game']}/{name}", body)

    def game(self, table):
        return self.api.get(f"/games/{table['game']}").json()

    def finish(self, table, *totals):
        """By default the first seat wins, then the second, and so on."""
        for seat, total in enumerate(totals or (40, 30, 20, 10)[: len(table["entrants"])], 1):
            self.order(table, "adjustments", seat=seat, points=total, reason="Test")
        self.order(table, "endings", reason="Test")
        assert self.order(table, "confirmations").status_code == 201

    def play_round(self):
        tables = self.next_round()
        for table in tables:
            self.finish(table)
        return tables

    def paper(self, number, table, *totals, **body):
        scores = [{"entrant": each, "total": total} for each, total in zip(table["entrants"], totals, strict=False)]
        return self.send(f"rounds/{number}/tables/{table['number']}/results", scores=scores, **body)

    def points(self, table):
        points = {row["entrant"]: row["points"] for row in self.read("standings")}
        return [points[entrant] for entrant in table["entrants"]]

    def holder(self, key):
        """The API as a table, by its number, or as an entrant."""
        return next(Api(each["token"]) for each in self.read("tokens") if key in (each["table"], each["entrant"]))
