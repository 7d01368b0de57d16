from typing import Any

import segno

from clubs.people import find_person
from eventlog.facts import OPERATOR
from kerflip_api.management.base import PersonCommand, server_url
from office.pages.phones import sign_in_link


class Command(PersonCommand):
    help = "Print a code that signs that person's phone in for the day. It works once, within 10 minutes."

    def run(self, **options: Any) -> None:
        link = server_url() + sign_in_link(find_person(options["club"], options["name"]), OPERATOR)
        if self.stdout.isatty():
            segno.make(link, micro=False).terminal(compact=True)
        self.stdout.write(link)
