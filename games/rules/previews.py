"""What would happen, for a referee to see before deciding. Nothing here is written to the log."""

from msgspec import Struct
from msgspec.structs import replace

from eventlog.facts import Actor, Entry, Event
from eventlog.refusals import BadValue
from games.rules.commands import Command, Rewind, Rule
from games.rules.events import (
    CardsAdjusted,
    CaseSettled,
    GameEnded,
    GameRewound,
    LightningMoved,
    PenaltyGiven,
    PlayerBusted,
    PlayerForfeited,
    PouchAdjusted,
    RoundCorrected,
)
from games.rules.history import log_of
from games.rules.judging import decide
from games.rules.restatements import PlayRestated
from games.rules.rulebook import TRIAL_REASON
from games.rules.scoring import points_for
from games.rules.state import Call, Case, Game
from games.rules.struck import struck_out
from games.rules.tiles import flipped, spell
from games.rules.turn import World

_REFEREE = Actor("referee", "")


def points_ahead(game: Game) -> list[tuple[Call, int | None]]:
    """What each waiting word will score if none is challenged; None for one that the tiles cannot make."""
    board = game.play.round.board
    ahead: list[tuple[Call, int | None]] = []
    for call in game.play.round.calls:
        if call.status != "waiting":
            continue
        spelling = spell(call.word, board)
        if spelling is None:
            ahead.append((call, None))
            continue
        ahead.append((call, points_for(call.word, spelling.ivory, game.setup.settings)))
        board = flipped(board, spelling.positions)
    return ahead


class Preview(Struct, frozen=True):
    """`struck` and `restored` are the events that it would take back and bring back."""

    after: Game
    struck: list[Entry]
    restored: list[Entry]
    needs_reason: bool = True

    @property
    def struck_decisions(self) -> list[Entry]:
        return [entry for entry in self.struck if is_decision(entry.event)]


def is_decision(event: Event) -> bool:
    """Whether an event of play is somebody's judgement, and not only what happened at the table."""
    match event:
        case PlayerBusted(cause=cause):
            return cause == "penalty"
        case GameEnded(cause=cause):
            return cause == "decision"
    recounts = CardsAdjusted | LightningMoved | PouchAdjusted
    return isinstance(event, CaseSettled | PenaltyGiven | PlayerForfeited | RoundCorrected | recounts)


def _preview(game: Game, command: Command, world: World) -> Preview:
    after = decide(game, _REFEREE, command, world)
    if not any(isinstance(entry.event, GameRewound) for entry in after.entries):
        return Preview(after, [], [])
    struck_now = struck_out(game)
    struck_then = struck_out(after)
    log = [entry for entry in log_of(game) if not isinstance(entry.event, PlayRestated)]  # it only follows its cause
    struck = [entry for entry in log if entry.seq in struck_then and entry.seq not in struck_now]
    restored = [entry for entry in log if entry.seq in struck_now and entry.seq not in struck_then]
    return Preview(after, struck, restored)


def preview_ruling(game: Game, case: Case, choice: str, world: World, points: tuple[int, ...] | None = None) -> Preview:
    """Raises the refusal that the ruling would get, even with a reason."""
    try:
        return replace(_preview(game, Rule(case.id, choice, points=points), world), needs_reason=False)
    except BadValue:
        return _preview(game, Rule(case.id, choice, TRIAL_REASON, points), world)


def preview_rewind(game: Game, to: int, world: World) -> Preview:
    """Raises the refusal that the rewind would get."""
    return _preview(game, Rewind(to, TRIAL_REASON), world)
