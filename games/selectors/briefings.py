"""What a tournament tells the holder of a link between games."""

from typing import Literal

from msgspec import Struct

from clubs.callers import Caller
from eventlog.signals import collect
from games.signals import collect_briefings

Status = Literal["not_started", "playing", "bye", "sitting_out", "withdrawn", "closed"]
NextRound = Literal["coming", "possible", "none"]


class Briefing(Struct):
    """`status` is for the current round. After the last, a next round is still `possible`, such as a final."""

    title: str
    message: str
    status: Status
    next_round: NextRound


def briefing_for(caller: Caller) -> Briefing | None:
    return next(filter(None, collect(collect_briefings, caller=caller)), None)
