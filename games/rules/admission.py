"""Who may send which command, and when. One row of `TERMS` for each kind of order."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from eventlog.facts import Actor
from eventlog.refusals import Forbidden, Malformed, NotNow
from games.rules.commands import Command, SeatCommand
from games.rules.events import TimeCalled
from games.rules.state import Game

NOBODY: frozenset[str] = frozenset()
REFEREE = frozenset({"referee", "director"})
KEEPER = REFEREE | {"table", "scorekeeper"}
SEAT = frozenset({"seat"})
SERVER = frozenset({"server"})

IN_ROUND = ("calling", "scoring")
NO_ROUND = ("drawing", "revealing")
UNFINISHED = (*IN_ROUND, *NO_ROUND)
ALWAYS = (*UNFINISHED, "finished")


class Terms(NamedTuple):
    table: frozenset[str]
    online: frozenset[str]
    phases: tuple[str, ...]
    when_held: bool = False


TERMS = {
    "draws": Terms(KEEPER, SEAT, ("drawing",)),
    "calls": Terms(KEEPER, SEAT, ("calling",), when_held=True),
    "calls.early": Terms(KEEPER, NOBODY, ("calling",), when_held=True),
    "calls.tied": Terms(KEEPER, NOBODY, ("calling",)),
    "timers": Terms(KEEPER, SEAT | REFEREE, ("calling",), when_held=True),
    "busts.pass": Terms(KEEPER, SEAT, ("calling",), when_held=True),
    "busts.timeout": Terms(KEEPER, NOBODY, ("calling",), when_held=True),
    "busts.unmakeable": Terms(KEEPER, NOBODY, ("scoring",)),
    "busts.penalty": Terms(REFEREE, REFEREE, IN_ROUND),
    "scores": Terms(KEEPER, NOBODY, ("scoring",)),
    "acceptances": Terms(NOBODY, SEAT, ("scoring",)),
    "challenges": Terms(KEEPER, SEAT, ("scoring",)),
    "helps": Terms(KEEPER, NOBODY, ("scoring",)),
    "ties": Terms(KEEPER, NOBODY, IN_ROUND),
    "settlements": Terms(KEEPER, NOBODY, IN_ROUND, when_held=True),
    "redraws": Terms(KEEPER, NOBODY, ("calling",)),
    "appeals": Terms(KEEPER, SEAT, UNFINISHED),
    "summonses": Terms(KEEPER, SEAT, UNFINISHED, when_held=True),
    "amendments.word": Terms(KEEPER, NOBODY, IN_ROUND),
    "amendments.tiles": Terms(KEEPER, NOBODY, IN_ROUND),
    "amendments.order": Terms(KEEPER, NOBODY, IN_ROUND),
    "cards": Terms(KEEPER, NOBODY, ("revealing",)),
    "confirmations": Terms(KEEPER, NOBODY, ("revealing",)),
    "endings": Terms(KEEPER, REFEREE, ("drawing",)),
    "time-calls": Terms(REFEREE | SERVER, REFEREE | SERVER, UNFINISHED, when_held=True),
    "forfeits": Terms(KEEPER, SEAT | REFEREE, ("drawing",)),
    "rewinds": Terms(KEEPER, REFEREE, ALWAYS, when_held=True),
    "rulings": Terms(REFEREE, REFEREE, ALWAYS, when_held=True),
    "adjustments.points": Terms(REFEREE, REFEREE, ALWAYS, when_held=True),
    "adjustments.cards": Terms(REFEREE, NOBODY, NO_ROUND),
    "adjustments.lightning": Terms(REFEREE, NOBODY, NO_ROUND),
    "adjustments.pouch": Terms(REFEREE, NOBODY, NO_ROUND),
    "pauses": Terms(REFEREE, REFEREE, UNFINISHED, when_held=True),
    "resumptions": Terms(REFEREE, REFEREE, ALWAYS, when_held=True),
    "voidings": Terms(REFEREE, REFEREE, ALWAYS, when_held=True),
    "lapses": Terms(NOBODY, SERVER, UNFINISHED, when_held=True),
    "restarts": Terms(NOBODY, SERVER, UNFINISHED, when_held=True),
}

_PHASES = {
    "drawing": "The game is between rounds, and the tiles have not dropped",
    "calling": "Players are still calling",
    "scoring": "The words are being scored",
    "revealing": "The game has ended, and the cards are being revealed",
    "finished": "The game is finished",
    "void": "The game is void",
}

C = TypeVar("C", bound=Command)


def senders(game: Game, variant: str) -> frozenset[str]:
    """The kinds of actor that may ever send this to this game."""
    if game.online:
        return TERMS[variant].online
    if game.setup.settings.official and variant in ("endings", "forfeits"):
        return REFEREE
    return TERMS[variant].table


def referee_only(game: Game, variant: str) -> bool:
    return senders(game, variant) - SERVER == REFEREE


def late_drop_allowed(game: Game) -> bool:
    """A table types its tiles after they drop, so a call of time may have ended the game with tiles in play."""
    last = game.trail.entries[0].event if game.trail else None
    return not game.online and game.phase == "revealing" and isinstance(last, TimeCalled)


def seat_of(game: Game, actor: Actor) -> int | None:
    return game.setup.players.index(actor.id) + 1 if actor.kind == "seat" else None


def permit(game: Game, actor: Actor, command: C) -> C:
    """Refuse a sender who may never give this order. Returns the command with a seat's own number filled in."""
    allowed = senders(game, command.variant)
    if not allowed:
        raise Forbidden("wrong_mode", f"A game in {game.setup.mode} mode does not take `{command.variant}`.")
    if actor.kind not in allowed:
        if referee_only(game, command.variant):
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


def obstacle(game: Game, actor: Actor, variant: str) -> NotNow | None:
    """What keeps the game from taking this kind of order just now."""
    terms, holds = TERMS[variant], game.play.holds
    if game.phase not in terms.phases and not (variant == "draws" and late_drop_allowed(game)):
        return NotNow("wrong_phase", f"{_PHASES[game.phase]}, so that cannot be done now.")
    if game.paused and not (
        variant == "summonses" or referee_only(game, variant) or (variant == "rewinds" and actor.referees)
    ):
        return NotNow("game_paused", "The referee has paused the game.")
    further_tie = variant in ("ties", "calls.tied") and all(case.kind == "tie" for case in holds)
    if holds and not terms.when_held and not further_tie:
        return NotNow("game_held", f"The open {holds[0].kind} must be decided first.")
    return None
