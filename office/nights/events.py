"""Facts about club nights, in the club's own stream."""

from eventlog.facts import Event, event


@event("night_opened")
class NightOpened(Event, frozen=True):
    """It closes by itself after `hours`. With `totals_only`, its tables may enter just their totals.

    The permanent cards open the games of these `tournaments`, and of no other.
    """

    hours: int
    totals_only: bool = False
    tournaments: tuple[str, ...] = ()


@event("night_closed")
class NightClosed(Event, frozen=True):
    pass


@event("table_cards_made")
class TableCardsMade(Event, frozen=True):
    """The club now has a card for each table from 1 to `tables`."""

    tables: int


@event("table_cards_printed")
class TableCardsPrinted(Event, frozen=True):
    """The permanent cards hold this address of the server."""

    url: str
