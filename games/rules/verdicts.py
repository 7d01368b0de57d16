"""A verdict on a word stands until a referee changes it, even when a lifted bust has the round scored again."""

from msgspec.structs import asdict

from eventlog.facts import Entry, event
from games.rules.busts import bust
from games.rules.events import GameEvent
from games.rules.history import fold
from games.rules.scoring import clean_up_if_done, score_word
from games.rules.state import Play, Verdict
from games.rules.tiles import spell
from games.rules.turn import Turn

KEPT_SINCE_VERSION = 2


@event("verdict_kept")
class VerdictKept(GameEvent, frozen=True):
    """A lifted bust took play back past the `ruling` on a word, which takes effect again when it opens."""

    case: int
    ruling: int
    seat: int
    word: str
    valid: bool
    challenger: int
    challenger_was_bust: bool
    overturned: bool = False


@event("verdict_applied")
class VerdictApplied(GameEvent, frozen=True):
    case: int
    seat: int
    word: str
    valid: bool


def keep_verdicts(turn: Turn, verdicts: list[Verdict]) -> None:
    """Call it after the rewind, with the verdicts that stood before."""
    if turn.game.rules_version < KEPT_SINCE_VERSION:
        return
    for verdict in verdicts:
        if verdict not in turn.play.round.verdicts:
            turn.emit(VerdictKept(**asdict(verdict)))


def apply_kept_verdicts(turn: Turn) -> None:
    """After any command: a word that has its verdict is never open."""
    while turn.play.round.verdicts and not turn.play.holds and (call := turn.play.open_call):
        verdict = turn.play.round.verdict_on(call)
        if verdict is None or not spell(call.word, turn.play.round.board):
            return
        valid = turn.play.round.is_valid(verdict)
        turn.emit(VerdictApplied(verdict.case, call.seat, call.word, valid))
        if not valid:
            bust(turn, call.seat, "challenge", against=verdict.challenger, final=True)
            clean_up_if_done(turn)
            continue
        if not verdict.challenger_was_bust:
            bust(turn, verdict.challenger, "challenge", against=call.seat, final=True)
        score_word(turn, call)


@fold(VerdictKept)
def _kept(play: Play, event: VerdictKept, entry: Entry) -> Play:
    verdict = Verdict(**{field: getattr(event, field) for field in Verdict.__struct_fields__})
    kept = (*play.round.kept_rulings, verdict.ruling)
    return play.with_round(verdicts=(*play.round.verdicts, verdict), kept_rulings=kept)
