"""What a correction would do. Nothing here is written."""

from django.utils.text import capfirst
from msgspec import Struct
from msgspec.structs import replace

from eventlog import store
from eventlog.facts import Actor
from games.rules import decide
from games.rules.commands import Correct
from games.rules.fixes import changes_nothing, read_fix, round_of, tiles_to_go_with
from games.rules.misfits import misfits_of, trial_of
from games.rules.rulebook import TRIAL_REASON
from games.rules.turn import Turn
from games.selectors.differences import differences, place_changes
from games.selectors.loading import LoadedGame
from games.sentences import fix_clauses


class CorrectionEffect(Struct):
    """`fixes` says what would be put right, `changes` what follows from that, and `misfits` what would no longer fit.

    `tiles` are the ones to send with the fix: where a new word lacks a letter, it replaces one that only the old word
    used. With `needs_referee`, sending it opens a case, and `changes` are those of granting it with all play kept.
    """

    tiles: str
    fixes: list[str]
    changes: list[str]
    misfits: list[str]
    needs_referee: bool


def effect_of_correction(loaded: LoadedGame, actor: Actor, command: Correct) -> CorrectionEffect:
    """Raises the refusal that the correction would get."""
    game = loaded.game
    turn = Turn(game, actor, loaded.world(store.now()))
    fix = read_fix(turn, command)
    tiles = fix.tiles or tiles_to_go_with(round_of(game.play, fix.round), fix, game.setup.tile_set)
    command = replace(command, tiles=tiles, reason=TRIAL_REASON)
    needs_referee = decide(game, actor, command, turn.world).requests != game.requests
    fix = read_fix(turn, command)
    if changes_nothing(fix):
        return CorrectionEffect(tiles, [], [], [], needs_referee)
    after = trial_of(turn, fix).game
    changes = [*differences(game, after, loaded.name), *place_changes(game, after, loaded.name)]
    return CorrectionEffect(
        tiles,
        [capfirst(clause) for clause in fix_clauses(fix, loaded.name)],
        [capfirst(clause) for clause in changes],
        [misfit.detail for misfit in misfits_of(turn, fix)],
        needs_referee,
    )
