"""A club that is run through the API, with the story of what was done to it, and all that it shows."""

from dataclasses import dataclass

from results.ratings.tasks import catch_up

_REFUSED = (409, 422)


@dataclass
class CupView:
    """What the API says of one tournament."""

    id: str
    settings: dict
    entrants: list
    rounds: list
    standings: list
    teams: list
    prizes: dict

    @property
    def path(self):
        return f"/tournaments/{self.id}"

    @property
    def closed(self):
        return self.prizes["final"]

    @property
    def is_over(self):
        return self.closed or (any(stage["final"] for stage in self.released) and not self.awaited())

    @property
    def released(self):
        return [stage for stage in self.rounds if stage["released"]]

    @property
    def draft(self):
        return next((stage for stage in self.rounds if not stage["released"]), None)

    def tables(self):
        return [(stage, table) for stage in self.released for table in stage["tables"]]

    def awaited(self):
        return [(stage, table) for stage, table in self.tables() if stage is self.released[-1] and not table["scores"]]


@dataclass
class View:
    """`seasons` are the overall table, and then each division's. `merges` are by double."""

    players: list
    merges: dict
    cups: dict
    ratings: list
    records: list
    seasons: list

    def person(self, entrant):
        return self.person(self.merges[entrant]) if entrant in self.merges else entrant


class Club:
    def __init__(self, club):
        self.id = club.record.pk
        self.api = club.director
        self.cups = []
        self.merges = {}
        self.story = []
        self.labels = {}
        self.accepted = 0
        self.days_used = set()
        self.season = self.send("/seasons", name="League", best=2)["id"]

    def send(self, path, **body):
        """The answer, or None if the rules refuse."""
        answer = self.api.post(path, body)
        if answer.status_code in _REFUSED:
            self.story.append(f"  {path} {body} is refused: {answer.json()['code']}")
            return None
        self.story.append(f"  {path} {body}")
        assert answer.status_code == 201, answer.content
        self.accepted += 1
        return answer.json()

    def get(self, path, **query):
        answer = self.api.get(path, **query)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def rows(self, path, **query):
        return self.get(path, **query)["results"]

    def told(self):
        """The story, with names in place of ids."""
        story = "\n".join(self.story)
        for known, label in self.labels.items():
            story = story.replace(known, label)
        return story

    def cup(self, cup):
        path = f"/tournaments/{cup}"
        lists = (self.rows(f"{path}/{part}") for part in ("entrants", "rounds", "standings", "standings/groups"))
        return CupView(cup, self.get(path), *lists, self.get(f"{path}/prizes"))

    def ratings(self):
        while (listed := self.get("/ratings"))["catching_up"]:
            catch_up(self.id)
        return listed["results"]

    def view(self):
        ratings = self.ratings()
        path = f"/seasons/{self.season}/standings"
        overall = self.get(path)
        seasons = [overall["results"], *(self.rows(path, division=name) for name in overall["divisions"])]
        cups = {cup: self.cup(cup) for cup in self.cups}
        return View(self.rows("/players"), dict(self.merges), cups, ratings, self.rows("/records"), seasons)
