from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from clubs.models import Club
from clubs.people import add_person, create_club, password_link
from clubs.roles import ROLES
from eventlog.facts import OPERATOR
from kerflip_api.management.base import PersonCommand, server_url


class Command(PersonCommand):
    help = "Add a person, and the club if it is new. Prints a one-time link to set a password. See also signincode."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--role", required=True, choices=ROLES)

    def run(self, **options: Any) -> None:
        slug = options["club"].lower()
        with transaction.atomic():
            club = Club.objects.filter(slug=slug).first() or create_club(slug, slug.replace("-", " ").title(), OPERATOR)
            person = add_person(club, OPERATOR, options["name"], options["role"])
            link = password_link(person, OPERATOR)
        self.stdout.write(f"Added {person.name} to {club.name} as {person.role}. This link sets their password, once:")
        self.stdout.write(server_url() + link)
