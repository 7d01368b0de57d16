"""A club late in its evening, whose pages are as full as they get."""

from unittest.mock import patch

from tests.support.api import Api
from tests.support.late_game import ARABIC, HEBREW, LONG, NAMES, ROUNDS, call_round, play_late
from tests.support.server import LiveGame

OTHERS = ("Ann Lee", "Wolfeschlegelsteinhausenbergerdorff", "נועה כהן", "فاطمة الزهراء")
GROUPS = ("St Bartholomew's Church of England Primary School", "בית ספר הרצל")
WEEKS = 8


class TableGame(LiveGame):
    """The game that a tournament has made for a table."""

    def __init__(self, club, game, token):
        self.referee, self.table = club.client(), club.server.client(token)
        self.id, self.path, self.tokens = game, f"/games/{game}", {"table": token}


def protest_the_ruling(game):
    ruled = next(event for event in game.events() if event["type"] == "case_settled")["data"]["case"]
    return game.play("protests", seat=1, against=ruled, remark="It is in the dictionary that we have at home")


def reverse_the_ruling(game):
    protest = protest_the_ruling(game).state()["cases"][-1]["id"]
    return game.play("rulings", by=game.referee, case=protest, choice="reversed", reason="The ruling was mistaken")


def turn_up_the_cards(game):
    for seat in game.state()["seats"]:
        if seat["cards"]:
            game.play("cards", seat=seat["seat"], values=([20, 15, 10, 5] * 6)[: seat["cards"]])
    return game


class LateClub:
    """`closed` is a tournament with results and prizes, and `running` one in its second round.

    `finished` is a game of the first, in which a ruling was reversed. `disputed` is of the second, and has open cases.
    `tied` is a casual game with a tie of four.
    """

    def __init__(self, club):
        self.club, self.director = club, club.client("director")
        self.closed = self._tournament("The Harbourside Schools' Midwinter Championship", rounds=1, team_size=2)
        self.finished = self._finish(play_late(self._release(self.closed, 1)))
        self._enter_from_paper(self.closed, 1, table=2)
        self._award_prizes()
        self.post(f"/tournaments/{self.closed}/closings")
        self.running = self._tournament("Winter Open", rounds=3, round_minutes=45)
        self._play_on_paper(self.running)
        self.disputed = self._dispute(play_late(self._release(self.running, 2)))
        self._direct(f"/tournaments/{self.running}")
        self.season = self._season()
        self._keep_house()

    def post(self, path, /, **body):
        answer = self.director.post(path, json=body)
        assert answer.status_code == 201, (path, answer.text)
        return answer.json()

    def get(self, path):
        return self.director.get(path).json()

    def entrants(self, cup):
        return [each["id"] for each in self.get(f"/tournaments/{cup}/entrants")["results"]]

    def _tournament(self, name, names=(*NAMES, *OTHERS), **options):
        """Its seed is fixed, so that the same names stand side by side in every run."""
        api = Api(self.club.tokens["director"])
        body = {"name": name, "public": True, "table_size": 4, **options}
        with patch("secrets.randbits", return_value=1):
            cup = self.club.server.inside(lambda: api.post("/tournaments", body)).json()["id"]
        for at, player in enumerate(names):
            self.post(f"/tournaments/{cup}/entrants", name=player, group=GROUPS[at % 2])
        return cup

    def _release(self, cup, number):
        """Returns the game of table 1, where the first four entrants sit."""
        path = f"/tournaments/{cup}"
        self.post(f"{path}/rounds")
        moves = [{"entrant": entrant, "table": at // 4 + 1} for at, entrant in enumerate(self.entrants(cup))]
        self.post(f"{path}/rounds/{number}/moves", moves=moves)
        game = self.post(f"{path}/rounds/{number}/release")["tables"][0]["game"]
        return TableGame(self.club, game, self.get(f"{path}/tokens")["results"][0]["token"])

    def _enter_from_paper(self, cup, number, table):
        path = f"/tournaments/{cup}/rounds/{number}"
        entrants = self.get(path)["tables"][table - 1]["entrants"]
        totals = zip(entrants, (415, 380, 380, 105), strict=True)
        self.post(
            f"{path}/tables/{table}/results", scores=[{"entrant": each, "total": total} for each, total in totals]
        )

    def _play_on_paper(self, cup):
        self.post(f"/tournaments/{cup}/rounds")
        for table in self.post(f"/tournaments/{cup}/rounds/1/release")["tables"]:
            self._enter_from_paper(cup, 1, table["number"])

    def _finish(self, game):
        game.play("adjustments", by=game.referee, seat=3, points=-15, reason="Added up wrongly")
        game.play("endings", by=game.referee, reason="The hall closes")
        turn_up_the_cards(game).play("confirmations", by=game.referee)
        return reverse_the_ruling(game)

    def _dispute(self, game):
        game.play("warnings", by=game.referee, seat=3, reason="Delaying play")
        protest_the_ruling(game)
        game.play("corrections", of_round=1, seat=2, word="WOMAN")
        game.play("summonses", seat=4)
        return call_round(game, *ROUNDS[3]).play("challenges", seat=3, target=1)

    def _award_prizes(self):
        path = f"/tournaments/{self.closed}"
        self.post(f"{path}/categories", name="Under 12", entrants=self.entrants(self.closed)[1:4])
        kinds = [{"kind": kind} for kind in ("best_word", "highest_game")]
        self.post(f"{path}/prizes", prizes=[{"name": "The Harbour Cup"}, {"category": "Under 12"}, *kinds])

    def _direct(self, path):
        self.post(f"{path}/adjustments", entrant=self.entrants(self.running)[2], points=-1, reason="Late to the table")
        self.post(f"{path}/clocks")
        self.post(f"{path}/extensions", table=1, minutes=5)
        self.post(f"{path}/messages", text="Tea is in the small hall, once your table has finished.")

    def _season(self):
        weeks = [self._tournament(f"Week {week}", NAMES, rounds=1) for week in range(1, WEEKS + 1)]
        for week in weeks:
            self._play_on_paper(week)
        season = self.post("/seasons", name="Harbour League", best=6, tournaments=[*weeks, self.closed, self.running])
        self.post(f"/seasons/{season['id']}/settings", public=True)
        return season["id"]

    def _keep_house(self):
        self.post("/ratings/publications", public=True)
        self.post("/table-cards", tables=2)
        self.post("/night/openings", hours=4)
        self.post("/players", name=f"{LONG}e")
        self.tied = self.club.game(HEBREW, ARABIC, *OTHERS[1:3]).play("draws", tiles=ROUNDS[3][0])
        for seat, word in ROUNDS[3][1]:
            self.tied.play("calls", seat=seat, word=word, tied=seat != 1)


class OnlineGame:
    """Every tile is an S with a bonus, so that whatever is dealt makes a long word and many cards."""

    def __init__(self, club):
        club.client().post("/tile-sets", json={"name": "Esses", "tiles": "S1" * 36, "cards": [20, 15] * 7})
        clocks = {"drop_seconds": 0, "challenge_seconds": 120, "timer_seconds": 120}
        self.game = club.game(*NAMES, mode="online", tile_set="esses", rules=clocks)
        self.seats = dict(enumerate(map(club.server.client, self.game.tokens["seats"]), 1))
        for seat in self.seats:
            self.game.play("adjustments", by=self.game.referee, seat=seat, points=105, reason="Carried over")

    def draw(self):
        for client in self.seats.values():
            self.game.play("draws", by=client)

    def call(self, *seats):
        for seat in seats:
            self.game.play("calls", by=self.seats[seat], word="S" * (13 - seat))

    def accept(self, *targets):
        for target in targets:
            for seat in self.seats.keys() - {target}:
                self.game.play("acceptances", by=self.seats[seat], target=target)
