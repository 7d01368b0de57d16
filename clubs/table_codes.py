"""Which address of the server a tournament's printed cards hold."""

import msgspec

from clubs.audit import record
from clubs.events import CardsPrinted
from eventlog.facts import Actor
from eventlog.models import StoredEvent

_LOOKED_AT = 20


def table_code_addresses(club: int) -> dict[str, str]:
    """For each of the club's recent tournaments that has cards."""
    latest = StoredEvent.objects.filter(club=club, type=CardsPrinted.type).order_by("-position")[:_LOOKED_AT]
    printings = [msgspec.json.decode(data, type=CardsPrinted) for data in latest.values_list("data", flat=True)]
    return {printing.tournament: printing.url for printing in reversed(printings)}


def note_table_codes(club: int, actor: Actor, tournament: str, url: str) -> None:
    if table_code_addresses(club).get(tournament) != url:
        record(club, actor, CardsPrinted(tournament, url))
