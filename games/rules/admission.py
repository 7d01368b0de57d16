"""Whether this sender may give this order, and whether the game takes it now, by the terms that its rule states."""

from typing import TypeVar

from msgspec.structs import replace

from eventlog.facts import Actor
from eventlog.refusals import Forbidden, Malformed, NotNow
from games.rules.commands import Command, Draw, Rewind, SeatCommand
from games.rules.events import TimeCalled
from games.rules.rulebook import REFEREE, SERVER, TERMS_BY_VARIANT, Senders, Terms
from games.rules.state import Game

_PHASES = {
    "drawing": "The game is between rounds, and the tiles have not dropped",
    "calling": "Players are still calling",
    "scoring": "The words are being scored",
    "revealing": "The game has ended, and the cards are being revealed",
    "finished": "The game is finished",
    "void": "The game is void",
}

C = TypeVar("C", bound=Command)


def senders(game: Game, terms: Terms) -> Senders:
    """The kinds of actor that may ever send this to this game."""
    if game.online:
        return terms.online
    return terms.official_table if game.setup.settings.official else terms.table


def referee_only(game: Game, terms: Terms) -> bool:
    return senders(game, terms) - SERVER == REFEREE


def late_drop_allowed(game: Game) -> bool:
    """A table types its tiles after they drop, so a call of time may have ended the game with tiles in play."""
    last = game.trail.entries[0].event if game.trail else None
    return not game.online and game.phase == "revealing" and isinstance(last, TimeCalled)


def seat_of(game: Game, actor: Actor) -> int | None:
    return game.setup.players.index(actor.id) + 1 if actor.kind == "seat" else None


def permit(game: Game, actor: Actor, command: C) -> C:
    """Refuse a sender who may never give this order. Returns the command with a seat's own number filled in."""
    terms = TERMS_BY_VARIANT[command.variant]
    allowed = senders(game, terms)
    if not allowed:
        raise Forbidden("wrong_mode", f"A game in {game.setup.mode} mode does not take `{command.variant}`.")
    if actor.kind not in allowed:
        if referee_only(game, terms):
            raise Forbidden("referee_only", "Only a referee can do that. Call the referee.")
        who = "the players themselves" if game.online else "a scorekeeper or a referee"
        raise Forbidden("not_permitted", f"Only {who} can do that.")
    if isinstance(command, SeatCommand) and (own := seat_of(game, actor)):
        if command.seat not in (None, own):
            raise Forbidden("not_your_seat", f"This token plays seat {own}, and cannot act for another.")
        return replace(command, seat=own)
    for field in command.needs(game.setup.mode):
        if getattr(command, field) is None:
            raise Malformed("malformed", f"Object missing required field `{field}`")
    return command


def fits_phase(game: Game, terms: Terms) -> bool:
    return game.phase in terms.phases or (terms.command is Draw and late_drop_allowed(game))


def obstacle(game: Game, actor: Actor, terms: Terms) -> NotNow | None:
    """What keeps the game from taking this kind of order just now."""
    if not fits_phase(game, terms):
        return NotNow("wrong_phase", f"{_PHASES[game.phase]}, so that cannot be done now.")
    if game.paused and not _taken_while_paused(game, actor, terms):
        return NotNow("game_paused", "The referee has paused the game.")
    holds = game.play.holds
    if not holds or terms.when_held:
        return None
    if terms.when_tied and all(case.kind == "tie" for case in holds):
        return None
    return NotNow("game_held", f"The open {holds[0].kind} must be decided first.")


def _taken_while_paused(game: Game, actor: Actor, terms: Terms) -> bool:
    return terms.when_paused or referee_only(game, terms) or (terms.command is Rewind and actor.referees)
