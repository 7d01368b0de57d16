"""The API through Django's test client, inside the test's transaction."""

import json

from django.test import Client

from clubs.people import add_person, create_club
from clubs.privacy.models import ClubPrivacy
from clubs.roles import ROLES
from clubs.tokens import create_token
from eventlog.facts import OPERATOR


class Api:
    def __init__(self, token):
        self.token = token
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, body=None, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body or {})
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.client.post(f"/api/v1{path}", data, "application/json", headers=headers)

    def upload(self, path, **fields):
        return self.client.post(f"/api/v1{path}", fields)


class ApiGame:
    """A table game. `send` uses the table's token unless given `by`."""

    def __init__(self, staff, players=("Sue", "Bob"), **options):
        answer = staff.post("/games", {"mode": "table", "players": players, **options})
        assert answer.status_code == 201, answer.content
        self.created, self.staff = answer.json(), staff
        self.id, self.path = self.created["id"], f"/games/{self.created['id']}"
        self.table = Api(self.created["tokens"].get("table"))

    def send(self, name, body=None, by=None, **headers):
        return (by or self.table).post(f"{self.path}/{name}", body, **headers)

    def play(self, name, by=None, **body):
        answer = self.send(name, body, by)
        assert answer.status_code == 201, answer.content
        return self

    def called(self):
        self.play("draws", tiles="NOSEHRATIL").play("calls", seat=1, word="NOSE")
        return self.play("calls", seat=2, word="HORSE")

    def example_round(self):
        return self.called().play("scores", seat=1).play("scores", seat=2)

    def state(self, **query):
        return self.staff.get(self.path, **query).json()

    def events(self):
        return self.staff.get(f"{self.path}/events").json()["results"]


def show_full_names(club):
    """The choice is given no event, so that tests of the log and the feed start from a short one."""
    ClubPrivacy.objects.create(club=club, names="full", groups=True)


class ApiClub:
    """A club with one person of each role: `club.referee` is their API, `club.people["referee"]` their record.

    Unless it is `undecided`, it shows full names in public.
    """

    def __init__(self, slug, undecided=False):
        self.record = create_club(slug, slug.title(), OPERATOR)
        if not undecided:
            show_full_names(self.record)
        self.people = {role: add_person(self.record, OPERATOR, role.title(), role) for role in ROLES}
        for role, person in self.people.items():
            setattr(self, role, Api(create_token(person, OPERATOR)))

    def game(self, *players, **options):
        return ApiGame(self.referee, players or ("Sue", "Bob"), **options)

    def signed_in(self, role):
        client = Client()
        self.people[role].refresh_from_db()
        client.force_login(self.people[role])
        return client


def problem(answer):
    """The status and code of a problem-details answer."""
    assert answer.headers["Content-Type"] == "application/problem+json", answer.content
    assert answer.json()["status"] == answer.status_code
    return answer.status_code, answer.json()["code"]
