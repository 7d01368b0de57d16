"""An evening that takes every route and page with a good request, and writes every type of event."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import resolve

from tests.routes import PARTS
from tests.support.api import ApiClub


@dataclass
class Step:
    """One request, which can be sent again by anyone. A form's `file` is given as its text."""

    method: str
    path: str
    client: Client
    fields: dict = field(default_factory=dict)
    is_json: bool = False

    @property
    def match(self):
        return resolve(urlsplit(self.path).path)

    @property
    def route(self):
        return re.sub(r"<\w+:", "<", self.match.route)

    def send(self, client=None, **headers):
        client = client or self.client
        if self.method == "GET":
            return client.get(self.path, self.fields, headers=headers)
        if self.is_json:
            return client.post(self.path, json.dumps(self.fields), "application/json", headers=headers)
        files = {"file": SimpleUploadedFile("file.csv", self.fields["file"].encode())} if "file" in self.fields else {}
        return client.post(self.path, self.fields | files, headers=headers)


def succeeded(step, answer):
    asks_to_sign_in = answer.get("Location", "").startswith("/sign-in") and step.route != "sign-out"
    return answer.status_code in (200, 201, 302) and not asks_to_sign_in


class Evening:
    """`routes` holds the first request and answer of each API route, and `exported` the paths worth exporting.

    `before_first` is called with the first step to each route or page, while that step would succeed.
    """

    def __init__(self, club=None, before_first=lambda step: None):
        self.club = club or ApiClub("harbour")
        self.pages = self.club.signed_in("director")
        self.routes = {}
        self.exported = {}
        self.taken = set()
        self._before_first = before_first
        for part in PARTS:
            part.play(self)

    def _take(self, step):
        if (step.method, step.route) not in self.taken:
            self.taken.add((step.method, step.route))
            self._before_first(step)
        answer = step.send()
        assert succeeded(step, answer), (step.path, answer.status_code, answer.getvalue()[-1500:])
        return answer

    def _call(self, method, path, by, fields, is_json=False):
        step = Step(method, f"/api/v1{path}", (by or self.club.director).client, fields, is_json)
        answer = self._take(step)
        if answer["Content-Type"] == "application/json":
            body = answer.json()
        elif answer["Content-Type"] == "application/zip":
            body = "The bytes of a zip file."
        else:
            body = "\n".join(answer.getvalue().decode("utf-8-sig").splitlines()[:2])
        route = step.route.replace("<", "{").replace(">", "}")
        self.routes.setdefault(
            f"{method} /{route}", {"request": fields if method == "POST" else None, "response": body}
        )
        return body

    def get(self, path, by=None, **query):
        return self._call("GET", path, by, query)

    def post(self, path, by=None, /, **body):
        return self._call("POST", path, by, body, is_json=True)

    def upload(self, path, text, **fields):
        return self._call("POST", path, None, {"file": text, **fields})

    def open(self, *paths, by=None):
        """Open pages, as the director unless `by` is another browser. Returns the last."""
        return [self._take(Step("GET", path, by or self.pages)) for path in paths][-1]

    def submit(self, path, by=None, /, **form):
        return self._take(Step("POST", path, by or self.pages, form))

    def events(self):
        """The first of each type."""
        return {event["type"]: event for event in reversed(self.club.director.get("/events").json()["results"])}
