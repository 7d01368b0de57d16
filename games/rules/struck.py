"""Which events a rewind has struck out, and which rulings stand."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from eventlog.facts import Entry
from games.rules.events import CaseSettled, GameRewound, RoundCorrected
from games.rules.fixes import changes_nothing, fix_of
from games.rules.history import changes_play, is_outside_play, log_of, moments, replay, steps
from games.rules.state import Game
from games.rules.ties import REDRAW

REWINDS_LIST_EVENTS_SINCE_VERSION = 3


def struck_out(game: Game) -> set[int]:
    """The `seq` of every event of play that was taken back. A case stands for as long as its ruling does."""
    every_step = {moment.trail for moment in moments(game) if moment.trail}
    played = {entry.seq for step in every_step for entry in step.entries if not is_outside_play(entry.event)}
    standing = [entry for step in steps(game) for entry in step.entries]
    heard = {entry.event.case for entry in standing if isinstance(entry.event, CaseSettled)}
    for each in game.play.rounds:
        for verdict in each.verdicts:
            heard |= {verdict.case, verdict.ruling}
    struck_steps = played - heard - {entry.seq for entry in standing}
    return struck_steps | _struck_corrections(game) | (_undone(game) - played)


def _undone(game: Game) -> set[int]:
    """Each change to play that a rewind has gone back past, even the outcome of a correction, which is in no step."""
    struck = set()
    stands_up_to = game.version
    for entry in reversed(log_of(game)):
        if entry.seq > stands_up_to:
            if changes_play(entry.event) and not isinstance(entry.event, CaseSettled):
                struck.add(entry.seq)
        elif isinstance(entry.event, GameRewound):
            stands_up_to = entry.event.to
    return struck


def _struck_corrections(game: Game) -> set[int]:
    standing = {seq for played in game.play.rounds for seq in played.corrections}
    standing |= {entry.seq for entry in game.kept_corrections}
    made = (entry for entry in log_of(game) if isinstance(entry.event, RoundCorrected))
    return {entry.seq for entry in made if not changes_nothing(fix_of(entry))} - standing


def with_strikes(game: Game, before: Game) -> Game:
    """The game after a command, in which a rewind now lists what it strikes out and what it restores.

    That is known only at the command's end, since the rest of it may keep a verdict or a correction.
    """
    rewinds = [entry for entry in game.entries if isinstance(entry.event, GameRewound)]
    if not rewinds or game.rules_version < REWINDS_LIST_EVENTS_SINCE_VERSION:
        return game
    return replay([_listed(game, entry) if entry in rewinds else entry for entry in game.entries], before)


def _listed(game: Game, rewind: Entry) -> Entry:
    was_struck: set[int] = set()
    for entry in log_of(game):
        if isinstance(entry.event, GameRewound):
            was_struck.update(entry.event.strikes or ())
            was_struck.difference_update(entry.event.restores or ())
    struck = struck_out(game)
    strikes = tuple(sorted(struck - was_struck))
    restores = tuple(sorted(was_struck - struck))
    return replace(rewind, event=replace(rewind.event, strikes=strikes, restores=restores))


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
