"""One whole game of four players, as the commands that a table and a referee send."""

from functools import cache
from typing import Any, NamedTuple

import msgspec

from eventlog.facts import Actor
from games.rules import commands as c
from tests.support.table import Table

PLAYERS = ("Sue", "Bob", "Ana", "Kit")
_WORDS = ("NOSE", "HORSE", "TRAIL", "RAT")


class Step(NamedTuple):
    name: str
    body: dict[str, Any]
    by_referee: bool
    version: int  # the game's, afterwards


@cache
def whole_game() -> list[Step]:
    """Nine rounds, with lightning, a bonus tile, a challenge and its ruling, and the cards."""
    table, steps = Table(players=4), []

    def send(command: c.Command) -> None:
        body, by_referee = (
            msgspec.to_builtins(command) | {"round": table.play.round.number},
            isinstance(command, c.Rule),
        )
        table.send(command, Actor("referee" if by_referee else "table", ""))
        steps.append(Step(command.name, body, by_referee, table.game.version))

    while table.play.phase == "drawing":
        send(c.Draw(tiles="NOSEHRATILCD" if steps else "NOSEH1RATILC*"))
        for seat, word in enumerate(_WORDS, 1):
            send(c.CallWord(word, seat=seat))
        if table.play.round.number == 4:
            send(c.Challenge(1, seat=4))
            send(c.Rule(table.game.version, "valid"))
        while call := table.play.open_call:
            send(c.Score(seat=call.seat))
    send(c.RevealCards((10,), seat=2))
    send(c.Confirm())
    return steps
