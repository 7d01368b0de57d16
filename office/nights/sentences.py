"""Club nights in plain words."""

from clubs.sentences import Name, counted, phrase
from office.nights.events import NightClosed, NightOpened, TableCardsMade, TableCardsPrinted


@phrase.register
def _opened(event: NightOpened, name: Name) -> str:
    totals = ", where tables may enter just their totals" if event.totals_only else ""
    cards = f", with the cards open to {counted(len(event.tournaments), 'tournament')}" if event.tournaments else ""
    return f"opened a club night, for {counted(event.hours, 'hour')}{totals}{cards}"


@phrase.register
def _closed(event: NightClosed, name: Name) -> str:
    return "closed the club night"


@phrase.register
def _cards(event: TableCardsMade, name: Name) -> str:
    return f"made permanent cards for {counted(event.tables, 'table')}"


@phrase.register
def _printed(event: TableCardsPrinted, name: Name) -> str:
    return f"made the permanent cards for the address {event.url}"
