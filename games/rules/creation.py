"""What a new game must satisfy."""

from eventlog.refusals import BadValue
from games.rules.equipment import SHARES

RULES_VERSION = 3  # of new games. A game keeps the version that it began with, and is judged by it for good.


def check_players(players: tuple[str, ...]) -> None:
    if len(players) not in SHARES:
        raise BadValue("bad_player_count", f"A game has 2 to 4 players, not {len(players)}.")
    if len(set(players)) < len(players):
        raise BadValue("player_seated_twice", "One player cannot take two seats.")
