"""KerFlip! as plain Python: no Django, clock, random numbers or I/O.

`decide` judges a command, and `replay` folds a log into a `Game`. Each topic file holds its commands'
rules beside the folds of their events, and registers them when it is imported here.
"""

from games.rules import (  # noqa: F401
    adjustments,
    amendments,
    appeals,
    backlogs,
    beginnings,
    busts,
    calls,
    cases,
    challenges,
    clocks,
    conduct,
    corrections,
    draws,
    ending,
    interruptions,
    penalties,
    protests,
    rewinds,
    scoring,
    standard_texts,
    ties,
    totals,
    verdicts,
)
from games.rules.history import replay
from games.rules.judging import decide
from games.rules.state import Game
from games.rules.turn import World

__all__ = ["Game", "World", "decide", "replay"]
