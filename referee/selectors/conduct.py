"""The earlier busts, penalties and warnings of a case's players: in its tournament, or in a casual game itself."""

from collections import Counter
from collections.abc import Iterator

from django.utils.text import capfirst
from msgspec import Struct

from clubs.sentences import phrase
from eventlog import store
from eventlog.facts import Entry, stamp
from eventlog.models import StoredEvent
from games.models import GameRow
from games.rules import Game
from games.rules.conduct import PlayerWarned
from games.rules.dockets import Docket
from games.rules.events import BustCause, PenaltyGiven, PlayerBusted, ScoreAdjusted
from games.rules.history import log_of
from games.rules.struck import struck_out
from games.selectors.loading import LoadedGame, folds
from games.sentences import BUST_CAUSES
from referee.selectors.explanations import reason_of
from tournaments.rules.events import EntrantPointsAdjusted

_ConductEvent = PenaltyGiven | PlayerBusted | PlayerWarned | ScoreAdjusted


class Sanction(Struct):
    where: str
    at: str
    sentence: str
    reason: str


class Conduct(Struct):
    """`busts` counts them by cause. `sanctions` are penalties and warnings."""

    seat: int
    name: str
    busts: dict[BustCause, int]
    sanctions: list[Sanction]

    @property
    def busts_in_words(self) -> str:
        return ", ".join(f"{BUST_CAUSES[cause]} ×{count}" for cause, count in self.busts.items())


def conduct_of(loaded: LoadedGame, docket: Docket) -> list[Conduct]:
    """Up to the ruling, so that a closed case shows what its referee saw."""
    concerns_all = docket.case.kind == "protest" or not docket.case.seats
    seats = tuple(loaded.game.numbers) if concerns_all else docket.case.seats
    players = [loaded.game.setup.players[seat - 1] for seat in seats]
    until = docket.heard_at or store.now()
    games = _other_games(loaded, players)
    events = [(game, entry) for game in games for entry in _standing(game) if entry.at <= until]
    events += [(docket.as_it_stood, entry) for entry in _standing(docket.as_it_stood)]
    fines = [entry for entry in _tournament_adjustments(loaded) if entry.at <= until]
    return [_conduct(loaded, seat, events, fines) for seat in seats]


def _other_games(loaded: LoadedGame, players: list[str]) -> list[Game]:
    if not loaded.row.tournament:
        return []
    rows = GameRow.objects.filter(tournament=loaded.row.tournament, seats__player__in=players).exclude(pk=loaded.row.pk)
    return list(folds.fold_many(dict(rows.values_list("pk", "head"))).values())


def _tournament_adjustments(loaded: LoadedGame) -> list[Entry]:
    if not loaded.row.tournament:
        return []
    events = StoredEvent.objects.filter(
        club=loaded.row.club_id, type=EntrantPointsAdjusted.type, stream=loaded.row.tournament
    )
    return [record.entry() for _, record in store.select(events)]


def _standing(game: Game) -> Iterator[Entry]:
    struck = struck_out(game)
    for entry in log_of(game):
        if isinstance(entry.event, _ConductEvent) and entry.seq not in struck:
            yield entry


def _is_sanction(entry: Entry) -> bool:
    match entry.event:
        case PlayerBusted(cause=cause):
            return cause == "penalty" and entry.seq == entry.command  # else it was given before the drop
        case ScoreAdjusted(points=points):
            return points < 0 and entry.seq == entry.command  # else a protest corrected it
    return True


def _conduct(loaded: LoadedGame, seat: int, events: list[tuple[Game, Entry]], fines: list[Entry]) -> Conduct:
    player = loaded.game.setup.players[seat - 1]
    name = loaded.name(seat)

    def sanction(where: str, entry: Entry) -> Sanction:
        return Sanction(where, stamp(entry.at), capfirst(phrase(entry.event, lambda key: name)), reason_of(entry.event))

    busts: Counter[BustCause] = Counter()
    sanctions = []
    for game, entry in events:
        event = entry.event
        assert isinstance(event, _ConductEvent)
        if game.setup.players[event.seat - 1] != player:
            continue
        if _is_sanction(entry):
            sanctions.append(sanction(game.setup.label, entry))
        elif isinstance(event, PlayerBusted) and event.cause != "penalty":
            busts[event.cause] += 1
    for entry in fines:
        if isinstance(entry.event, EntrantPointsAdjusted) and entry.event.entrant == player and entry.event.points < 0:
            sanctions.append(sanction("The tournament", entry))
    return Conduct(seat, name, dict(busts), sorted(sanctions, key=lambda each: each.at))
