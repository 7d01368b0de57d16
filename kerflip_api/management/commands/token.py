from argparse import ArgumentParser
from typing import Any

from clubs.people import find_person
from clubs.tokens import create_token
from eventlog.facts import OPERATOR
from kerflip_api.management.base import ReadyCommand


class Command(ReadyCommand):
    help = "Print a new API token with that person's role."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--club", required=True, metavar="SLUG")

    def run(self, **options: Any) -> None:
        self.stdout.write(create_token(find_person(options["club"], options["name"]), OPERATOR, "Command line"))
