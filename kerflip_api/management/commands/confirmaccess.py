from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from clubs.restoring import Access, access_of, confirm_access, links_for_locked_out
from clubs.webhooks.targets import read_url
from kerflip_api.management.base import ReadyCommand
from kerflip_api.upkeep.confirming import held_clubs


def _by_id(access: Access) -> dict[str, str]:
    people = {person.pk: f"{person.name}, {person.role}" for person in access.people}
    tokens = {token.pk: f"API token of {token.person.name} {token.label}".strip() for token in access.tokens}
    webhooks = {webhook.pk: f"webhook to {read_url(webhook.url).host}" for webhook in access.webhooks}
    return people | tokens | webhooks


class Command(ReadyCommand):
    help = "List the staff, API tokens and webhooks that a restore put on hold. With --yes, let them work again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="Confirm the list.")
        parser.add_argument("--without", nargs="+", default=[], metavar="ID", help="End the access of these.")

    def run(self, **options: Any) -> None:
        lists = {club: _by_id(access_of(club.pk)) for club in held_clubs().values()}
        if not lists:
            self.stdout.write("Nothing is on hold.")
            return
        if unknown := set(options["without"]).difference(*lists.values()):
            raise CommandError(f"{min(unknown)} is not on the list. Run this with no options to see it.")
        for club, listed in lists.items():
            self.stdout.write(f"{club.slug}:")
            for key, description in listed.items():
                self.stdout.write(f"  {key}  {description}{' (ends)' if key in options['without'] else ''}")
            if options["yes"]:
                confirm_access(club.pk, {}, options["without"])
                for name, link in links_for_locked_out(club.pk).items():
                    self.stdout.write(f"{name} has no password. Set one at {link} on this server.")
        advice = "To confirm, add --yes. Put the ids of any that must end after --without."
        self.stdout.write("Confirmed." if options["yes"] else advice)
