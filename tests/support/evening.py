"""An evening that takes every route of the API and writes every type of event."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from clubs import people, tokens
from clubs.erasure import erase_name
from eventlog.facts import OPERATOR
from games.tasks import restart_clocks
from tests.support.api import Api, ApiClub
from tests.support.evening_players import keep_the_players


class Evening:
    """`routes` holds the first request and answer of each route, and `exported` the paths worth exporting."""

    def __init__(self):
        self.club, self.routes, self.exported = ApiClub("harbour"), {}, {}
        self.keep_the_club()
        self.play_at_a_table()
        self.play_online()
        self.run_a_tournament()
        keep_the_players(self)
        self.get("/games", limit=1), self.get("/events", limit=2), self.get("/club")

    def _note(self, answer, request=None):
        assert answer.status_code in (200, 201), (answer.request["PATH_INFO"], answer.content)
        route = re.sub(r"<\w+:(\w+)>", r"{\1}", answer.resolver_match.route)
        is_json = answer["Content-Type"] == "application/json"
        body = answer.json() if is_json else "\n".join(answer.getvalue().decode("utf-8-sig").splitlines()[:2])
        self.routes.setdefault(f"{answer.request['REQUEST_METHOD']} /{route}", {"request": request, "response": body})
        return body

    def get(self, path, by=None, **query):
        return self._note((by or self.club.director).get(path, **query))

    def post(self, path, by=None, /, **body):
        return self._note((by or self.club.director).post(path, body), body)

    def upload(self, path, text, **fields):
        answer = self.club.director.upload(path, file=SimpleUploadedFile("file.csv", text.encode()), **fields)
        return self._note(answer, {"file": text, **fields})

    def events(self):
        """The first of each type."""
        return {event["type"]: event for event in reversed(self.club.director.get("/events").json()["results"])}

    def keep_the_club(self):
        self.upload("/dictionaries", "nose\nhorse\ntrail\nBoston\n", name="Club words")
        self.post("/dictionaries/club-words/checks", word="NOSE")
        self.post("/tile-sets", name="Travel box", tiles="NOSEHRATILK2*", cards=[0, 5, 10])
        self.get("/dictionaries"), self.get("/tile-sets")
        hook = f"/webhooks/{self.post('/webhooks', url='https://scores.example/kerflip')['id']}"
        self.post(f"{hook}/deliveries", cursor=1)
        self.get("/webhooks"), self.get(f"{hook}/deliveries"), self.post(f"{hook}/removals")
        viewer = self.club.people["viewer"]
        people.password_link(viewer, OPERATOR)
        people.set_password(viewer, "ivory and orange")
        people.change_role(viewer, OPERATOR, "scorekeeper")
        tokens.revoke_token(viewer.tokens.get(), OPERATOR)
        erase_name(viewer, OPERATOR)

    def play_at_a_table(self):
        created = self.post("/games", mode="table", players=["Sue", "Bob", "Ana"])
        path = self.exported["table-game"] = f"/games/{created['id']}"
        self.get(f"{path}/tokens")
        table = Api(self.post(f"{path}/tokens")["table"])

        def pad(name, **body):
            return self.post(f"{path}/{name}", table, **body)["game"]

        def referee(name, **body):
            return self.post(f"{path}/{name}", self.club.referee, **body)["game"]

        pad("draws", tiles="NOSEHRATILK2*")
        pad("calls", seat=1, word="NOSE"), pad("calls", seat=2, word="HORSE", tied=True, tapped_ms=90)
        pad("calls", seat=3, word="KIT", early=True)
        tie = pad("calls", seat=3, word="KITE", tied=True)["cases"][0]["id"]
        pad("settlements", case=tie, choice="1,2,3", by="players")
        (
            pad("amendments", seat=3, word="KILT"),
            pad("amendments", tiles="NOSEHRATILK3*"),
            pad("amendments", order=[1, 3, 2]),
        )
        pad("scores", seat=1), pad("corrections", tiles="NOSEHRATILK2*"), pad("helps", seat=3, word="KITE")
        case = pad("challenges", seat=2, target=3)["cases"][0]["id"]
        self.get(path, table), self.get("/cases"), self.get("/link", table)
        referee("rulings", case=case, choice="valid")
        pad("draws", tiles="QQQQQQQQQQQQ"), pad("redraws")
        calls = [{"name": "calls", "body": {"seat": seat, "word": word}} for seat, word in ((1, "RAT"), (2, "TRAIL"))]
        pad("batches", commands=[{"name": "draws", "body": {"tiles": "NOSEHRATILCD"}}, *calls])
        pad("ties", seats=[1, 2]), pad("rewinds"), pad("timers"), pad("busts", seat=3, cause="timeout")
        referee("rulings", case=pad("appeals", seat=3, note="I was speaking.")["cases"][0]["id"], choice="upheld")
        pad("helps", seat=1, refused_by=[2]), pad("scores", seat=2)
        referee("rulings", case=pad("summonses", seat=1, note="A tile fell.")["cases"][0]["id"], choice="resolved")
        referee("pauses", reason="Looking for a tile"), referee("resumptions", reason="Found")
        (
            referee("adjustments", seat=1, points=-10, reason="Peeked"),
            referee("adjustments", seat=3, cards=1, reason="Recount"),
        )
        (
            referee("adjustments", seat=2, lightning=True, reason="Recount"),
            referee("adjustments", pouch=60, reason="Recount"),
        )
        referee("time-calls", reason="The hall closes"), referee("time-calls", withdrawn=True, reason="It stays open")
        pad("forfeits", seat=1, reason="The last bus"), pad("endings", reason="The hall closes")
        pad("cards", seat=3, values=[15]), pad("confirmations")
        referee("adjustments", seat=2, points=5, reason="Added up wrongly")
        self.get(f"{path}/sheet"), self.get(f"{path}/events", limit=2), self.get(f"{path}/export")
        self.post(f"/games/{self.post('/games', players=['Sue', 'Bob'])['id']}/voidings", reason="Started by mistake")

    def play_online(self):
        created = self.post("/games", mode="online", players=["Sue", "Bob"], rules={"drop_seconds": 0})
        path = self.exported["online-game"] = f"/games/{created['id']}"
        sue, bob = map(Api, created["tokens"]["seats"])
        self.post(f"{path}/draws", sue)
        board = self.post(f"{path}/draws", bob)["game"]["board"]
        restart_clocks()
        self.post(f"{path}/calls", sue, word="".join(tile["letter"] for tile in board).replace("*", "")[:4])
        self.post(f"{path}/busts", bob, cause="pass"), self.post(f"{path}/acceptances", bob, target=1)
        self.post(f"{path}/endings", reason="The hall closes")

    def run_a_tournament(self):
        created = self.post("/tournaments", name="Winter Open", table_size=2, pairing="swiss", rounds=1)
        path = self.tournament = self.exported["tournament"] = f"/tournaments/{created['id']}"
        self.post(f"{path}/settings", round_minutes=30)
        sue = self.post(f"{path}/entrants", name="Sue", group="Hill School")["id"]
        self.upload(f"{path}/imports", "Name,Club\nBob,Hill School\nZoë,Riverside\nKit,Riverside\nTam,\n")
        self.post(f"{path}/check-ins", entrant=sue)
        self.post(f"{path}/withdrawals", entrant=sue, reason="Parking"), self.post(f"{path}/returns", entrant=sue)
        first, second = (table["entrants"][0] for table in self.post(f"{path}/rounds")["tables"])
        self.post(f"{path}/rounds/1/moves", moves=[{"entrant": first, "table": 2}, {"entrant": second, "table": 1}])
        played, on_paper = self.post(f"{path}/rounds/1/release")["tables"]
        self.post(f"{path}/clocks"), self.post(f"{path}/extensions", table=1, minutes=5)
        self.post(f"{path}/pauses", reason="Fire drill"), self.post(f"{path}/resumptions")
        self.post(f"{path}/messages", text="Five minutes left.")
        game = f"/games/{played['game']}"
        self.post(f"{game}/draws", tiles="NOSEHRATIL"), self.post(f"{game}/calls", seat=1, word="NOSE")
        (
            self.post(f"{path}/time-calls"),
            self.post(f"{game}/busts", seat=2, cause="pass"),
            self.post(f"{game}/scores", seat=1),
        )
        (
            self.post(f"{game}/confirmations"),
            self.post(f"{game}/rewinds", reason="Too soon"),
            self.post(f"{game}/confirmations"),
        )
        scores = [
            {"entrant": each, "total": total, "cards": 1}
            for each, total in zip(on_paper["entrants"], (310, 285), strict=True)
        ]
        self.post(f"{path}/rounds/1/tables/2/results", scores=scores)
        (
            self.post(f"{path}/closings"),
            self.post(f"{path}/reopenings", reason="One more check"),
            self.post(f"{path}/closings"),
        )
        for part in ("", "/entrants", "/rounds", "/rounds/1", "/standings", "/standings.csv", "/tokens", "/export"):
            self.get(path + part)
        self.get(f"{path}/events", limit=2), self.get("/tournaments")
