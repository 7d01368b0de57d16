from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError

from clubs.people import find_person
from clubs.roles import ROLES
from clubs.tokens import create_token
from eventlog.facts import OPERATOR
from eventlog.store import now
from kerflip_api.management.base import PersonCommand


class Command(PersonCommand):
    help = "Print a new API token with that person's role."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--role", choices=ROLES, help="A lower role than the person's own.")
        parser.add_argument("--days", type=int, help="Expire after this many days.")

    def run(self, **options: Any) -> None:
        days = options["days"]
        if days is not None and not 1 <= days <= 3650:
            raise CommandError("--days is 1 to 3650.")
        person, expires_at = find_person(options["club"], options["name"]), days and now() + timedelta(days=days)
        self.stdout.write(create_token(person, OPERATOR, "Command line", options["role"], expires_at))
