"""One command being judged: what it may look at, and the events that it has caused so far."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from eventlog.facts import Actor, Entry, Event, stamp
from eventlog.refusals import BadValue, NotNow
from games.rules.history import evolve
from games.rules.state import Call, Game

_PAD_YEARS = range(1969, 3000)


class World(Struct, frozen=True):
    """All that the rules take from outside the log. `names` are by seat, and only word the refusals."""

    now: datetime
    is_word: Callable[[str], bool]
    names: tuple[str, ...] = ()
    seed: str | None = None


class Turn:
    def __init__(self, game: Game, actor: Actor, world: World, offline_at: datetime | None = None) -> None:
        self.before = game
        self.game = game
        self.play = game.play
        self.actor = actor
        self.world = world
        self.offline_at = offline_at
        self.entries: list[Entry] = []

    def emit(self, event: Event) -> None:
        """Record a fact. The rest of the command sees the game as it is afterwards."""
        if self.offline_at and not self.entries and not self.game.online:
            event = replace(event, offline_at=stamp(pad_time(self.offline_at)))
        entry = Entry(self.game.version + 1, self.before.version + 1, self.world.now, self.actor, event)
        self.entries.append(entry)
        self.game = evolve(self.game, [entry], self.before)
        self.play = self.game.play

    def tapped(self, tapped_ms: int | None) -> int | None:
        """A scorekeeper's timing is evidence. A player's own is not."""
        return None if self.game.online else tapped_ms

    def name(self, seat: int) -> str:
        return self.world.names[seat - 1] if self.world.names else f"Seat {seat}"

    def names(self, seats: Iterable[int]) -> str:
        *others, last = map(self.name, seats)
        return f"{', '.join(others)} and {last}" if others else last

    def seat(self, seat: int | None) -> int:
        """Any seat of this game."""
        if seat is None or not 1 <= seat <= len(self.play.seats):
            raise BadValue("unknown_seat", f"There is no seat {seat}. The seats are 1 to {len(self.play.seats)}.")
        return seat

    def player(self, seat: int | None) -> int:
        """A seat that is still playing."""
        seat = self.seat(seat)
        if self.play.seats[seat - 1].left:
            raise NotNow("seat_forfeited", f"{self.name(seat)} has left the game.")
        return seat

    def open_call(self, seat: int | None) -> Call:
        """The open word, which must be this seat's."""
        call = self.play.open_call
        assert call is not None
        if call.seat != seat:
            raise NotNow("word_not_open", f"The open word is {call.word}, called by {self.name(call.seat)}.")
        return call


def pad_time(at: datetime) -> datetime:
    """A phone's clock may be far out, even back at 1970. It is only evidence, so any time that can be shown will do."""
    if at.year not in _PAD_YEARS:
        raise BadValue("bad_time", f"A pad's clock reads from the year {_PAD_YEARS[0]} to {_PAD_YEARS[-1]}.")
    return at.astimezone(UTC)


def reason_given(text: str, what: str) -> str:
    if not text.strip():
        raise BadValue("reason_required", f"{what} needs a `reason`, for the record.")
    return text.strip()
