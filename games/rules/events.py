"""Facts about a game. Each carries its outcome, so an old game reads the same after a rule is corrected.

`positions` index the board from 0. Players are named by seat or by id, never by name.
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from eventlog.facts import Event, event
from eventlog.texts import FreeText
from games.rules.equipment import Mode, Settings, TileSet

BustCause = Literal["timeout", "pass", "challenge", "unhelped", "unmakeable", "penalty"]
CaseKind = Literal["challenge", "tie", "appeal", "summons", "protest", "backlog", "correction"]
Decider = Literal["referee", "dictionary", "players", "opponents", "clock"]
EndCause = Literal["pouch", "decision", "time", "forfeits", "no_sweeps"]


class GameEvent(Event, frozen=True, kw_only=True):
    """A fact in a game's stream.

    `offline_at` is on the first event of a command that a table recorded with no connection: when, by its own clock.
    """

    offline_at: str | UnsetType = UNSET


@event("game_created")
class GameCreated(GameEvent, frozen=True):
    """`dictionary` is the word list's SHA-256. `seed_sha256` commits an online game to its deals.

    `tile_set_confirmed` says whether the tile set was known to match the club's real box.
    """

    rules_version: int
    mode: Mode
    players: tuple[str, ...]
    settings: Settings
    dictionary: str
    tile_set: TileSet
    label: FreeText = ""
    tournament: str | None = None
    seed_sha256: str | None = None
    tile_set_confirmed: bool | UnsetType = UNSET


@event("tiles_drawn")
class TilesDrawn(GameEvent, frozen=True):
    seat: int
    count: int


@event("tiles_dropped")
class TilesDropped(GameEvent, frozen=True):
    round: int
    tiles: str


@event("round_redrawn")
class RoundRedrawn(GameEvent, frozen=True):
    cause: Literal["no_word", "tie"]


@event("word_called")
class WordCalled(GameEvent, frozen=True):
    seat: int
    word: str
    tapped_ms: int | None = None


@event("call_disqualified")
class CallDisqualified(GameEvent, frozen=True):
    seat: int
    word: str
    tapped_ms: int | None = None


@event("timer_started")
class TimerStarted(GameEvent, frozen=True):
    seats: tuple[int, ...]
    seconds: int
    tapped_ms: int | None = None


@event("player_busted")
class PlayerBusted(GameEvent, frozen=True):
    """`against` is the other party to a lost challenge."""

    seat: int
    cause: BustCause
    points_lost: int
    appealable: bool
    against: int | None = None
    reason: FreeText = ""
    tapped_ms: int | None = None


@event("penalty_given")
class PenaltyGiven(GameEvent, frozen=True):
    """The table had not yet sent the tiles of `round`. The player busts when it does."""

    seat: int
    round: int
    reason: FreeText


@event("word_accepted")
class WordAccepted(GameEvent, frozen=True):
    seat: int
    target: int


@event("word_challenged")
class WordChallenged(GameEvent, frozen=True):
    """It does not say whether the word is listed: a challenge that is undone must reveal nothing."""

    seat: int
    target: int
    word: str


@event("help_given")
class HelpGiven(GameEvent, frozen=True):
    seat: int
    word: str


@event("help_refused")
class HelpRefused(GameEvent, frozen=True):
    seat: int
    word: str
    refused_by: tuple[int, ...]


@event("tie_raised")
class TieRaised(GameEvent, frozen=True):
    seats: tuple[int, ...]
    options: tuple[str, ...]


@event("tie_joined")
class TieJoined(GameEvent, frozen=True):
    case: int
    seat: int
    options: tuple[str, ...]


@event("bust_appealed")
class BustAppealed(GameEvent, frozen=True):
    seat: int
    note: FreeText = ""


@event("referee_summoned")
class RefereeSummoned(GameEvent, frozen=True):
    seat: int
    note: FreeText = ""


@event("scorekeeper_summoned")
class ScorekeeperSummoned(GameEvent, frozen=True):
    """The scorekeeper called the referee, on behalf of no one player."""

    note: FreeText = ""


@event("case_settled")
class CaseSettled(GameEvent, frozen=True):
    """`listed` is the word list's verdict on a challenged word, whichever way the case went.

    `committee` names the members of one that decided a protest.
    """

    case: int
    kind: CaseKind
    seats: tuple[int, ...]
    choice: str
    by: Decider
    reason: FreeText = ""
    word: str | None = None
    listed: bool | None = None
    committee: FreeText = ""


@event("word_scored")
class WordScored(GameEvent, frozen=True):
    seat: int
    word: str
    points: int


@event("tiles_flipped")
class TilesFlipped(GameEvent, frozen=True):
    seat: int
    positions: tuple[int, ...]


@event("cards_drawn")
class CardsDrawn(GameEvent, frozen=True):
    seat: int
    count: int


@event("lightning_taken")
class LightningTaken(GameEvent, frozen=True):
    seat: int


@event("tiles_recycled")
class TilesRecycled(GameEvent, frozen=True):
    positions: tuple[int, ...]


@event("tiles_swept")
class TilesSwept(GameEvent, frozen=True):
    positions: tuple[int, ...]


@event("word_amended")
class WordAmended(GameEvent, frozen=True):
    seat: int
    word: str
    was: str
    reason: FreeText = ""


@event("tiles_amended")
class TilesAmended(GameEvent, frozen=True):
    tiles: str
    was: str
    reason: FreeText = ""


@event("order_amended")
class OrderAmended(GameEvent, frozen=True):
    order: tuple[int, ...]
    reason: FreeText = ""


class CorrectedWord(Struct, frozen=True):
    seat: int
    word: str
    was: str


class Fix(Struct, frozen=True):
    """What was typed wrongly in one round. `tiles` and `order` are null where they were right."""

    round: int
    words: tuple[CorrectedWord, ...] = ()
    tiles: str | None = None
    tiles_were: str | None = None
    order: tuple[int, ...] | None = None


@event("correction_requested")
class CorrectionRequested(GameEvent, frozen=True):
    """The fix waits for a referee, who has these `options`. Play goes on."""

    fix: Fix
    options: tuple[str, ...]
    reason: FreeText = ""


@event("round_corrected")
class RoundCorrected(GameEvent, frozen=True):
    """A `play_restated` follows, with the outcome.

    `case` is the request that a referee granted. `valid` is their verdict, if the fix changed a word that had one.
    """

    fix: Fix
    reason: FreeText = ""
    case: int | None = None
    valid: bool | None = None


@event("player_forfeited")
class PlayerForfeited(GameEvent, frozen=True):
    seat: int
    reason: FreeText = ""


@event("time_called")
class TimeCalled(GameEvent, frozen=True):
    withdrawn: bool
    reason: FreeText


@event("game_ended")
class GameEnded(GameEvent, frozen=True):
    """No more rounds will be played. The cards are still to be revealed."""

    cause: EndCause
    reason: FreeText = ""


@event("game_continued")
class GameContinued(GameEvent, frozen=True):
    """The game had not ended after all: the pouch was recounted, time was extended, or tiles were still in play."""


@event("cards_counted")
class CardsCounted(GameEvent, frozen=True):
    """At the end, the player held `cards`, where the log had `expected`."""

    seat: int
    cards: int
    expected: int


@event("cards_revealed")
class CardsRevealed(GameEvent, frozen=True):
    seat: int
    values: tuple[int, ...]


@event("game_finished")
class GameFinished(GameEvent, frozen=True):
    """`totals` and `places` are by seat. An online game reveals its seed here.

    `witness` is the seat of a second player who signed the result.
    """

    totals: tuple[int, ...]
    places: tuple[int, ...]
    seed: str | None = None
    witness: int | None = None


@event("result_revised")
class ResultRevised(GameEvent, frozen=True):
    totals: tuple[int, ...]
    places: tuple[int, ...]


@event("game_rewound")
class GameRewound(GameEvent, frozen=True):
    """Play is again as it was at the end of event `to`.

    It `strikes` out these events, by `seq`, and `restores` these, which an earlier rewind struck out. A game of rules
    version 1 or 2 has neither list.
    """

    to: int
    reason: FreeText = ""
    strikes: tuple[int, ...] | UnsetType = UNSET
    restores: tuple[int, ...] | UnsetType = UNSET


@event("score_adjusted")
class ScoreAdjusted(GameEvent, frozen=True):
    """`case` is the protest whose decision it carries out."""

    seat: int
    points: int
    reason: FreeText
    case: int | UnsetType = UNSET


@event("cards_adjusted")
class CardsAdjusted(GameEvent, frozen=True):
    seat: int
    cards: int
    reason: FreeText


@event("lightning_moved")
class LightningMoved(GameEvent, frozen=True):
    seat: int
    reason: FreeText


@event("pouch_adjusted")
class PouchAdjusted(GameEvent, frozen=True):
    pouch: int
    reason: FreeText


@event("game_paused")
class GamePaused(GameEvent, frozen=True):
    reason: FreeText


@event("game_resumed")
class GameResumed(GameEvent, frozen=True):
    reason: FreeText


@event("clock_restarted")
class ClockRestarted(GameEvent, frozen=True):
    """The server was down, so the running clock starts afresh."""


@event("game_voided")
class GameVoided(GameEvent, frozen=True):
    reason: FreeText
