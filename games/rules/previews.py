"""What would happen, for a referee to see before deciding. Nothing here is written to the log."""

from msgspec import Struct
from msgspec.structs import replace

from eventlog.facts import Actor, Entry
from eventlog.refusals import BadValue
from games.rules.commands import Rewind, Rule
from games.rules.history import log_of, struck_out
from games.rules.judging import decide
from games.rules.state import Call, Case, Game, Play
from games.rules.tiles import spell
from games.rules.turn import World

_REFEREE = Actor("referee", "")


def points_ahead(play: Play) -> list[tuple[Call, int | None]]:
    """What each waiting word will score if none is challenged; None for one that the tiles cannot make."""
    board, ahead = play.round.board, []
    for call in play.round.calls:
        if call.status == "waiting":
            spelling = spell(call.word, board)
            used = spelling.positions if spelling else ()
            board = tuple(replace(tile, side="orange") if at in used else tile for at, tile in enumerate(board))
            ahead.append((call, spelling.points if spelling else None))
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
