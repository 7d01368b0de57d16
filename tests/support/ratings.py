"""A club whose games are quick to play, for tests of players and ratings."""

from results.ratings.models import Placing
from tests.support.tournament import ApiTournament


class RatedClub:
    def __init__(self, club):
        self.club = club
        self.id = club.record.pk
        self.api = club.director

    def post(self, path, **body):
        answer = self.api.post(path, body)
        assert answer.status_code == 201, answer.content
        return answer.json()

    def get(self, path, **query):
        answer = self.api.get(path, **query)
        assert answer.status_code == 200, answer.content
        return answer.json().get("results", answer.json())

    def start(self, *names, rated=True):
        game = self.post("/games", players=names)["id"]
        if rated:
            self.post(f"/games/{game}/rated-marks", rated=True)
        return game

    def finish(self, game, totals):
        for seat, total in enumerate(totals, 1):
            self.post(f"/games/{game}/adjustments", seat=seat, points=total, reason="Test")
        self.post(f"/games/{game}/endings", reason="Test")
        self.post(f"/games/{game}/confirmations")
        return game

    def play(self, *names, totals=(40, 30, 20, 10), rated=True):
        """By default they are placed in the order named."""
        return self.finish(self.start(*names, rated=rated), totals[: len(names)])

    def from_paper(self, played_on, **totals):
        scores = [{"name": name, "total": total} for name, total in totals.items()]
        game = self.post("/paper-games", played_on=played_on, scores=scores)["id"]
        self.post(f"/games/{game}/rated-marks", rated=True)
        return game

    def cup(self, *names, **options):
        cup = ApiTournament(self.club, players=0, **options)
        cup.entrants = [cup.do("entrants", name=name)["id"] for name in names]
        return cup

    def player(self, name):
        [found] = [each["id"] for each in self.get("/players") if each["display_name"] == name]
        return found

    def ratings(self):
        return {row["display_name"]: row["rating"] for row in self.get("/ratings")}

    def exact_history(self):
        """Every rating that each player has had, to the last digit."""
        history = {}
        for row in self.get("/ratings"):
            placings = Placing.objects.filter(player=row["player"], mean__isnull=False).order_by("turn")
            history[row["display_name"]] = [(each.mean_before, each.skill) for each in placings]
        return history
