"""What would happen, for a referee to see before deciding. Nothing here is written to the log."""

from msgspec import Struct

from eventlog.facts import Actor, Entry
from eventlog.refusals import BadValue
from games.rules.commands import Rewind, Rule
from games.rules.history import log_of, struck_out
from games.rules.judging import decide
from games.rules.scoring import points_for
from games.rules.state import Call, Case, Game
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


class RulingPreview(Struct, frozen=True):
    choice: str
    after: Game
    needs_reason: bool


def preview_ruling(game: Game, case: Case, choice: str, world: World) -> RulingPreview:
    try:
        return RulingPreview(choice, decide(game, _REFEREE, Rule(case.id, choice), world), needs_reason=False)
    except BadValue:
        return RulingPreview(choice, decide(game, _REFEREE, Rule(case.id, choice, "preview"), world), needs_reason=True)


class RewindPreview(Struct, frozen=True):
    after: Game
    struck: list[Entry]
    restored: list[Entry]


def preview_rewind(game: Game, to: int, world: World) -> RewindPreview:
    """Raises the refusal that the rewind would get."""
    after = decide(game, _REFEREE, Rewind(to, "preview"), world)
    was, will_be, log = struck_out(game), struck_out(after), log_of(game)
    struck, restored = will_be - was, was - will_be
    return RewindPreview(
        after, [each for each in log if each.seq in struck], [each for each in log if each.seq in restored]
    )
