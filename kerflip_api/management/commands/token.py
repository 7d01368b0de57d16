from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError

from clubs.models import Person
from clubs.people import find_person
from clubs.roles import ROLES
from clubs.tokens import create_token, revoke_token
from eventlog.facts import OPERATOR
from eventlog.store import now
from kerflip_api.management.base import PersonCommand


class Command(PersonCommand):
    help = "Print a new API token with that person's role, or list or revoke theirs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--role", choices=ROLES, help="A lower role than the person's own.")
        parser.add_argument("--days", type=int, help="Expire after this many days.")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--list", action="store_true", help="Make none, and list theirs.")
        instead.add_argument("--revoke", metavar="ID", help="Make none, and revoke this one.")

    def run(self, **options: Any) -> None:
        person = find_person(options["club"], options["name"])
        if options["list"]:
            self._list(person)
        elif options["revoke"]:
            self._revoke(person, options["revoke"])
        else:
            self._make(person, options["role"], options["days"])

    def _list(self, person: Person) -> None:
        for token in person.tokens.filter(revoked_at=None).order_by("created_at"):
            maker = token.made_by.name if token.made_by else "a command"
            self.stdout.write(f"{token.pk}  {token.current_role}  {token.label or 'Unnamed'}, made by {maker}")

    def _revoke(self, person: Person, token_id: str) -> None:
        token = person.tokens.filter(pk=token_id).first()
        if token is None:
            raise CommandError(f"{person.name} has no such token. --list shows their ids.")
        revoke_token(token, OPERATOR)
        self.stdout.write("The token is revoked.")

    def _make(self, person: Person, role: str | None, days: int | None) -> None:
        if days is not None and not 1 <= days <= 3650:
            raise CommandError("--days is 1 to 3650.")
        expires_at = now() + timedelta(days=days) if days else None
        self.stdout.write(create_token(person, OPERATOR, "Command line", role, expires_at))
