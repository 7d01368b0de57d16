"""What a tournament tells the holder of a link between games."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from clubs.callers import Caller

Status = Literal["not_started", "playing", "bye", "sitting_out", "withdrawn", "closed"]
NextRound = Literal["coming", "possible", "none"]


class Briefing(Struct):
    """`status` is for the current round. After the last, a next round is still `possible`, such as a final."""

    title: str
    message: str
    status: Status
    next_round: NextRound


# The tournaments app enters itself here, since this one knows no tournament.
briefers: list[Callable[[Caller], Briefing | None]] = []


def briefing_for(caller: Caller) -> Briefing | None:
    return next(filter(None, (brief(caller) for brief in briefers)), None)
