"""What a referee needs to decide one case: the facts, and what each ruling would do."""

from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from clubs.names import all_names
from eventlog import store
from eventlog.refusals import Refusal
from games.rules import Game
from games.rules.cases import settlement_of
from games.rules.events import CaseSettled
from games.rules.history import log_of
from games.rules.previews import Preview, points_ahead, preview_ruling
from games.rules.state import Case
from games.rules.struck import struck_out
from games.rules.ties import REDRAW, order_of
from games.rules.tiles import Board, pick
from games.selectors.loading import Loaded
from games.sentences import BUST_CAUSES, decision

_KEYS = {
    "valid": "V",
    "invalid": "I",
    "upheld": "U",
    "lifted": "L",
    "resolved": "R",
    "stands": "S",
    "reversed": "R",
    REDRAW: "R",
}
_ORDER_KEYS = "123456789abdefghmnopqstw"  # enough for four players' 24 orders; C, J and K work the queue
_LABELS = {"upheld": "Uphold the bust", "lifted": "Lift the bust"}


@dataclass(frozen=True)
class Option:
    choice: str
    key: str
    label: str
    outcome: str
    needs_reason: bool


@dataclass(frozen=True)
class TimedCall:
    name: str
    word: str
    seconds: float  # after the round's first call
    tied: bool


@dataclass(frozen=True)
class Evidence:
    case: Case
    board: Board
    options: list[Option]
    facts: list[tuple[str, str]]
    word: Board = ()
    used: tuple[int | None, ...] = ()
    listed: bool | None = None
    calls: tuple[TimedCall, ...] = ()
    timed_by_pad: bool = False


def _changes(before: Game, after: Game, names: tuple[str, ...]) -> list[str]:
    busts, lifted, scores = [], [], []
    for seat, name in enumerate(names, 1):
        was, will = before.play.round.bust_of(seat), after.play.round.bust_of(seat)
        gain = after.points(seat) - before.points(seat)
        if will and not was:
            busts.append(f"{name} busts" + (f" and loses {-gain}" if gain else ""))
            continue
        if was and not will:
            lifted.append(f"{name} is no longer bust" + (", and may call" if seat in after.play.silent else ""))
        if gain > 0:
            scores.append(f"{name} scores {gain}")
        elif gain < 0:
            scores.append(f"{name} gives back {-gain}, to be scored again")
    return [*chain(lifted, busts, scores)]


def _outcome(loaded: Loaded, case: Case, choice: str, preview: Preview) -> str:
    if choice == REDRAW:
        return "Nobody scores, and the tiles are drawn again"
    if case.kind == "tie":
        ahead = [(call, points) for call, points in points_ahead(preview.after) if call.seat in case.seats]
        return "; ".join(
            f"{loaded.name(call.seat)} {f'scores {points}' if points else f'cannot make {call.word}'}"
            for call, points in ahead
        )
    unchanged = "The bust stands, and play goes on" if case.kind == "appeal" else "The game is left as it is"
    return "; ".join(_changes(loaded.game, preview.after, loaded.names)) or unchanged


def _options(loaded: Loaded, case: Case) -> list[Option]:
    world, options = loaded.world(store.now()), []
    for choice, digit in zip(case.options, _ORDER_KEYS, strict=False):
        try:
            preview = preview_ruling(loaded.game, case, choice, world)
        except Refusal:
            continue
        if choice in _KEYS:
            key, label = _KEYS[choice], _LABELS.get(choice, choice.title())
        else:
            key, label = digit.upper(), ", then ".join(map(loaded.name, order_of(choice)))
        options.append(Option(choice, key, label, _outcome(loaded, case, choice, preview), preview.needs_reason))
    return options


def _seconds(start: datetime, end: datetime, start_tap: int | None, end_tap: int | None) -> float:
    """By the pad's taps where it sent them, since a round reaches the server all at once."""
    return (end - start).total_seconds() if start_tap is None or end_tap is None else (end_tap - start_tap) / 1000


def _bust_facts(loaded: Loaded, seat: int) -> list[tuple[str, str]]:
    played = loaded.game.play.round
    bust = played.bust_of(seat)
    assert bust is not None
    facts = [("Cause", BUST_CAUSES[bust.cause].capitalize())]
    if bust.against:
        return [*facts, ("Against", loaded.name(bust.against))]
    if played.timer_at is None:
        return [*facts, ("Timer", "Ours was not started. The table may have used the one in the box.")]
    ran = _seconds(played.timer_at, bust.at, played.timer_tapped_ms, bust.tapped_ms)
    allowed = loaded.game.setup.settings.timer_seconds
    return [*facts, ("Timer", f"The bust came {ran:.1f} s after it started; {allowed} s are allowed.")]


def _disputed_ruling(game: Game, case: Case) -> CaseSettled | None:
    """For an appeal against a lost challenge, how that challenge was settled."""
    bust = game.play.round.bust_of(case.seats[0]) if case.kind == "appeal" else None
    if bust is None:
        return None
    caused = [entry.event for entry in log_of(game) if entry.command == bust.before + 1]
    return next((event for event in caused if isinstance(event, CaseSettled) and event.word), None)


def evidence_for(loaded: Loaded, case: Case) -> Evidence:
    game, played = loaded.game, loaded.game.play.round
    options, facts = _options(loaded, case), [("Note", case.note)] if case.note else []
    if case.kind == "tie":
        first = min(played.calls, key=lambda call: (call.at, call.tapped_ms or 0))
        calls = tuple(
            TimedCall(
                loaded.name(call.seat),
                call.word,
                _seconds(first.at, call.at, first.tapped_ms, call.tapped_ms),
                call.seat in case.seats,
            )
            for call in played.calls
        )
        by_pad = all(call.tapped_ms is not None for call in played.calls)
        return Evidence(case, played.board, options, facts, calls=calls, timed_by_pad=by_pad)
    if case.kind == "appeal":
        facts = [*_bust_facts(loaded, case.seats[0]), *facts]
    if ruling := _disputed_ruling(game, case):
        facts.insert(2, ("Ruling", decision(ruling, loaded.name)))
        return Evidence(case, played.board, options, facts, listed=ruling.listed)
    if case.kind == "challenge" and (call := game.play.open_call):
        used = tuple(pick(call.word, played.board))
        word = tuple(played.board[at] for at in used if at is not None)
        return Evidence(case, played.board, options, facts, word, used, loaded.world(case.at).is_word(call.word))
    return Evidence(case, played.board, options, facts)


def what_became_of(loaded: Loaded, case: int) -> str:
    """For a referee whose case has left the queue: who decided it, and how."""
    entry = settlement_of(loaded.game, case)
    if entry is None or not isinstance(entry.event, CaseSettled):
        how = "taken back" if case in struck_out(loaded.game) else "closed"
        return f"{loaded.row.label}: the case was {how} without a ruling."
    who = all_names([entry.actor.id])[entry.actor.id] if entry.event.by == "referee" else f"the {entry.event.by}"
    return f"{loaded.row.label}: {who} ruled that {decision(entry.event, loaded.name)}."
