"""Which events a rewind has struck out, and which rulings stand."""

from collections import defaultdict
from functools import lru_cache

from eventlog.facts import Entry
from games.rules.events import CaseSettled, RoundCorrected
from games.rules.fixes import changes_nothing, fix_of
from games.rules.history import log_of, moments, steps
from games.rules.state import Game
from games.rules.ties import REDRAW


def struck_out(game: Game) -> set[int]:
    """The `seq` of every event of play that was taken back. A case stands for as long as its ruling does."""
    played = {entry.seq for moment in moments(game) if moment.trail for entry in moment.trail.entries}
    standing = [entry for step in steps(game) for entry in step.entries]
    heard = {entry.event.case for entry in standing if isinstance(entry.event, CaseSettled)}
    for each in game.play.rounds:
        for verdict in each.verdicts:
            heard |= {verdict.case, verdict.ruling}
    return played - heard - {entry.seq for entry in standing} | _struck_corrections(game)


def _struck_corrections(game: Game) -> set[int]:
    standing = {seq for played in game.play.rounds for seq in played.corrections}
    standing |= {entry.seq for entry in game.kept_corrections}
    made = (entry for entry in log_of(game) if isinstance(entry.event, RoundCorrected))
    return {entry.seq for entry in made if not changes_nothing(fix_of(entry))} - standing


@lru_cache(maxsize=4)  # a list of a game's decisions asks about each in turn
def _standing_rulings(game: Game) -> dict[int, list[Entry]]:
    struck = struck_out(game)
    by_case = defaultdict(list)
    for entry in log_of(game):
        if isinstance(entry.event, CaseSettled) and entry.seq not in struck:
            by_case[entry.event.case].append(entry)
    return dict(by_case)


def standing_ruling(game: Game, case: int, before: int | None = None) -> Entry | None:
    """With `before`, only one that came before that event."""
    rulings = reversed(_standing_rulings(game).get(case, []))
    return next((entry for entry in rulings if before is None or entry.seq <= before), None)


def is_replaced(game: Game, ruling: Entry) -> bool:
    """Whether a correction has since given its word another verdict, or its tie another order."""
    decision = ruling.event
    if not isinstance(decision, CaseSettled):
        return False
    decides_play = decision.kind == "tie" or decision.choice in ("valid", "invalid")
    is_in_a_round = any(ruling.seq in played.rulings for played in game.play.rounds)
    return decides_play and decision.choice != REDRAW and not is_in_a_round
