"""Cases in brief: the queue of open ones, and those of the past with their rulings."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import cast

from django.db.models import Exists, OuterRef, QuerySet
from msgspec import Struct

from clubs.names import player_names
from clubs.sentences import Name, listing
from eventlog.facts import stamp
from eventlog.models import StoredEvent
from games.models import CaseRow, GameRow
from games.rules import Game
from games.rules.dockets import CASE_KINDS, Hearing, Status, dockets_of
from games.rules.events import CaseKind, Decider
from games.selectors.documents import CaseDocument
from games.selectors.loading import folds
from games.sentences import decision
from referee.models import Claim
from referee.selectors.beside_the_log import BesideTheLog, NamedActor, RemarkDocument

_DECIDERS = {
    "dictionary": "The word list",
    "players": "The players",
    "opponents": "The opponents",
    "clock": "The clock",
}


class Claimant(Struct):
    id: str
    name: str


class Ruling(Struct):
    """`decider` is the referee's name, or whatever decided in a referee's place. `actor` sent the command."""

    seq: int
    at: str
    choice: str
    sentence: str
    by: Decider
    decider: str
    actor: NamedActor
    reason: str
    remarks: list[RemarkDocument]
    against_list: bool
    struck: bool


class ListedCase(CaseDocument):
    """A `struck` case had its ruling rewound, a `reversed` one lost it to a protest, and a `dropped` one had none.

    `rulings` are oldest first: an appeal or a rewind can have a case decided again.
    """

    game: str
    label: str
    tournament: str | None
    summary: str
    word: str | None
    status: Status
    claimed_by: Claimant | None
    waited_seconds: float | None = None
    rulings: list[Ruling] = []

    @property
    def key(self) -> str:
        return f"{self.game}.{self.id}"

    @property
    def ruling(self) -> Ruling | None:
        """The one that stands."""
        return next((each for each in reversed(self.rulings) if not each.struck), None)


def _summary(kind: str, names: Sequence[str], word: str | None) -> str:
    match kind:
        case "challenge":
            return f"{names[0]} challenges {word}, called by {names[1]}"
        case "tie":
            return f"{listing(names)} called together"
        case "appeal":
            return f"{names[0]} appeals against a bust"
        case "protest":
            return f"{names[0]} protests" if names else "A protest by staff"
        case "correction":
            return "A fix to a round needs your decision"
        case "backlog":
            return "Rounds played with no connection: which count?"
    return f"{names[0] if names else 'The scorekeeper'} calls the referee"


def _claimants(games: Iterable[str]) -> dict[tuple[str, int], Claimant]:
    claims = Claim.objects.filter(game__in=set(games)).values_list("game", "case", "person", "person__name")
    return {(game, case): Claimant(person, name) for game, case, person, name in claims}


def open_rows(club: int) -> QuerySet[CaseRow]:
    return CaseRow.objects.filter(club=club).select_related("game").order_by("opened_at", "number")


def queue_of(rows: Iterable[CaseRow]) -> list[ListedCase]:
    """It folds no game."""
    rows = list(rows)
    names = player_names(player for row in rows for player in row.game.players)
    claimants = _claimants(row.game_id for row in rows)
    return [
        ListedCase(
            id=row.number,
            kind=cast(CaseKind, row.kind),
            seats=row.seats,
            options=row.options,
            note=row.note,
            opened_at=stamp(row.opened_at),
            game=row.game_id,
            label=row.game.label,
            tournament=row.game.tournament or None,
            summary=_summary(row.kind, [names[row.game.players[seat - 1]] for seat in row.seats], row.word),
            word=row.word or None,
            status="open",
            claimed_by=claimants.get((row.game_id, row.number)),
        )
        for row in rows
    ]


def next_for(person: str, queue: list[ListedCase]) -> ListedCase | None:
    """The oldest of their own claims; else the oldest that nobody has claimed; else the oldest."""

    def urgency(case: ListedCase) -> int:
        if case.claimed_by is None:
            return 1
        return 0 if case.claimed_by.id == person else 2

    return min(queue, key=urgency, default=None)


_dockets_of = lru_cache(maxsize=32)(dockets_of)  # the desk draws the same games again and again


class CaseBook:
    """Every case of some games, in a number of queries that does not grow with them."""

    def __init__(self, games: dict[str, Game]) -> None:
        self.games = games
        self.dockets = {game_id: _dockets_of(game) for game_id, game in games.items()}

    @cached_property
    def beside(self) -> BesideTheLog:
        ids = {player for game in self.games.values() for player in game.setup.players}
        for dockets in self.dockets.values():
            ids |= {hearing.entry.actor.id for docket in dockets.values() for hearing in docket.hearings}
            ids |= {docket.opened_by.id for docket in dockets.values()}
        return BesideTheLog(self.games, ids)

    @cached_property
    def _claimants(self) -> dict[tuple[str, int], Claimant]:
        return _claimants(self.games)

    def namer(self, game_id: str) -> Name:
        players = self.games[game_id].setup.players
        return lambda key: self.beside.names[players[key - 1] if isinstance(key, int) else key]

    def listed(self, game_id: str, number: int) -> ListedCase:
        docket = self.dockets[game_id][number]
        case = docket.case
        setup = self.games[game_id].setup
        return ListedCase(
            id=case.id,
            kind=case.kind,
            seats=case.seats,
            options=case.options,
            note=case.note,
            opened_at=stamp(case.at),
            game=game_id,
            label=setup.label,
            tournament=setup.tournament,
            summary=_summary(case.kind, list(map(self.namer(game_id), case.seats)), docket.word),
            word=docket.word,
            status=docket.status,
            claimed_by=self._claimants.get((game_id, number)),
            waited_seconds=(docket.heard_at - case.at).total_seconds() if docket.heard_at else None,
            rulings=[self._ruling(game_id, hearing) for hearing in docket.hearings],
        )

    def _ruling(self, game_id: str, hearing: Hearing) -> Ruling:
        ruling = hearing.ruling
        actor = self.beside.actor(hearing.entry.actor)
        return Ruling(
            seq=hearing.entry.seq,
            at=stamp(hearing.entry.at),
            choice=ruling.choice,
            sentence=decision(ruling, self.namer(game_id)),
            by=ruling.by,
            decider=_DECIDERS.get(ruling.by, actor.name),
            actor=actor,
            reason=ruling.reason,
            remarks=self.beside.remarks((game_id, hearing.entry.seq)),
            against_list=ruling.listed is not None and ruling.listed != (ruling.choice == "valid"),
            struck=hearing.struck,
        )


def openings(club: int, kind: CaseKind | None = None) -> QuerySet[StoredEvent]:
    """The event that opened each of the club's cases, newest first. Its `seq` is the case's id."""
    types = [event.type for event, opens in CASE_KINDS.items() if kind in (None, opens)]
    return StoredEvent.objects.filter(club=club, type__in=types).order_by("-position")


def closed(events: QuerySet[StoredEvent]) -> QuerySet[StoredEvent]:
    return events.exclude(Exists(CaseRow.objects.filter(game=OuterRef("stream"), number=OuterRef("seq"))))


def cases_opened_by(events: Iterable[StoredEvent]) -> list[ListedCase]:
    places = [(event.stream, event.seq) for event in events]
    if not places:
        return []
    heads = GameRow.objects.filter(pk__in={game for game, _ in places}).values_list("pk", "head")
    book = CaseBook(folds.fold_many(dict(heads)))
    return [book.listed(game, number) for game, number in places]
