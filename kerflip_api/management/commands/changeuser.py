from argparse import ArgumentParser
from typing import Any

from clubs.people import change_access, change_role, find_person
from clubs.roles import ROLES
from eventlog.facts import OPERATOR
from kerflip_api.management.base import PersonCommand


class Command(PersonCommand):
    help = "Change a person's role, remove them or restore them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        change = parser.add_mutually_exclusive_group(required=True)
        change.add_argument("--role", choices=ROLES)
        change.add_argument("--remove", action="store_true")
        change.add_argument("--restore", action="store_true")

    def run(self, **options: Any) -> None:
        person = find_person(options["club"], options["name"], even_if_removed=options["restore"])
        if options["role"]:
            change_role(person, OPERATOR, options["role"])
            self.stdout.write(f"{person.name} is now a {options['role']}.")
        else:
            change_access(person, OPERATOR, active=options["restore"])
            self.stdout.write(f"{person.name} is {'restored' if options['restore'] else 'removed'}.")
