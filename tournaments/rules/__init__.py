"""Pairing and standings as pure functions: no database, clock or I/O, and the same input gives the same answer."""

from tournaments.rules.methods import Method
from tournaments.rules.pairing import pair
from tournaments.rules.ranking import TIE_BREAKS, Result, Standing, TieBreak, game_points, standings
from tournaments.rules.rounds import Clashes, Entrant, Meeting, Round, clashes
from tournaments.rules.tables import TooFewEntrants, table_sizes

__all__ = [
    "TIE_BREAKS",
    "Clashes",
    "Entrant",
    "Meeting",
    "Method",
    "Result",
    "Round",
    "Standing",
    "TieBreak",
    "TooFewEntrants",
    "clashes",
    "game_points",
    "pair",
    "standings",
    "table_sizes",
]
