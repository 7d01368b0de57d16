from typing import Any

from clubs.people import find_person, password_link
from eventlog.facts import OPERATOR
from kerflip_api.management.base import PersonCommand, server_url


class Command(PersonCommand):
    help = "Print a one-time link that sets a new password, for a director who is locked out."

    def run(self, **options: Any) -> None:
        self.stdout.write(server_url() + password_link(find_person(options["club"], options["name"]), OPERATOR))
