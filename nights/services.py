"""Making table cards, opening a night, and pointing each card at its table's game."""

from collections.abc import Sequence

from clubs.audit import record
from clubs.callers import Caller
from clubs.links import point_link
from clubs.models import Link
from clubs.players.identity import Named, players_for
from eventlog.facts import Actor
from eventlog.refusals import NotNow
from eventlog.store import writing
from games.models import GameRow
from games.selectors.loading import Loaded, load
from games.selectors.pads import with_unsent_play
from games.services.changes import Change
from games.services.creation import GameOptions, create_game
from games.services.paper import allow_totals
from nights.events import NightClosed, NightOpened, TableCardsMade, TableCardsPrinted
from nights.models import TableCard
from nights.selectors import (
    card_on_an_open_night,
    cards_of,
    game_waiting_for,
    games_awaiting_a_result,
    is_totals_only,
    open_until,
    printed_address,
    running_game,
)
from tournaments.models import TournamentRow
from tournaments.rules.state import Tournament
from tournaments.selectors import loading as tournaments

MOST_TABLES = 250
USUAL_HOURS = 6
MOST_HOURS = 24


def make_cards(club: int, actor: Actor, tables: int) -> None:
    """Cards that are there already stay as they are, since they have been printed."""
    with writing(club):
        numbers = range(cards_of(club).count() + 1, tables + 1)
        if not numbers:
            return
        for number in numbers:
            TableCard.objects.create(club_id=club, number=number, link=Link.objects.create(club_id=club))
        record(club, actor, TableCardsMade(tables))
        for row in TournamentRow.objects.filter(club=club, closed=False).order_by("created_at"):
            _take_tables(club, games_awaiting_a_result(tournaments.Loaded(row).state))


def note_printing(club: int, actor: Actor, url: str) -> None:
    with writing(club):
        if printed_address(club) != url:
            record(club, actor, TableCardsPrinted(url))


def open_night(club: int, actor: Actor, hours: int, totals_only: bool | None = None) -> None:
    """On an open night, it sets the hours that are left, and `totals_only` stays as it is unless it is given."""
    with writing(club):
        if totals_only is None:
            totals_only = is_totals_only(club)
        if open_until(club) is None:
            for card in cards_of(club).exclude(link__game=""):
                if running_game(card) is None:
                    point_link(card.link, "")  # or it would open on last week's result
        record(club, actor, NightOpened(hours, totals_only))
        at_cards = GameRow.objects.filter(pk__in=cards_of(club).values("link__game"), tournament="")
        allow_totals(at_cards, totals_only)


def close_night(club: int, actor: Actor) -> None:
    """Games under way go on."""
    with writing(club):
        if open_until(club):
            record(club, actor, NightClosed())


def start_game(caller: Caller, player_ids: Sequence[str]) -> Loaded:
    with writing(caller.club):
        card = card_on_an_open_night(caller)
        if running_game(card):
            raise NotNow("table_in_use", f"A game is already under way at {card.label.lower()}.")
        players = players_for(caller.club, caller.actor, [Named("", id=player) for player in player_ids])
        seated = tuple(player.pk for player in players)
        loaded = create_game(caller.club, caller.actor, seated, GameOptions(), card.label)
        point_link(card.link, loaded.row.pk)
        allow_totals([loaded.row], is_totals_only(caller.club))
        return load(loaded.row)


def follow_tournament(tournament: tournaments.Loaded, before: Tournament) -> None:
    was_waiting = games_awaiting_a_result(before)
    waiting = games_awaiting_a_result(tournament.state)
    _take_tables(tournament.club, dict(waiting.items() - was_waiting.items()))


def follow_game(change: Change) -> None:
    """A card that a casual game kept from a tournament goes there when the game is over."""
    row = change.after.row
    if row.tournament or row.running or change.before.phase in ("finished", "void"):
        return
    card = cards_of(row.club_id).filter(link__game=row.pk).first()
    if card and (waiting := game_waiting_for(card, since=row)):
        point_link(card.link, waiting)


def _take_tables(club: int, games: dict[int, str]) -> None:
    """A tournament takes a card from no game that is under way, except a casual one in which nothing is played."""
    for card in cards_of(club).filter(number__in=games):
        under_way = running_game(card)
        if under_way is None or not (under_way.tournament or _may_have_play(under_way)):
            point_link(card.link, games[card.number])


def _may_have_play(row: GameRow) -> bool:
    return row.has_begun or bool(with_unsent_play({row.pk: row}))
