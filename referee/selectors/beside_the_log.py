"""Who did something, whether the case was their own, and what was remarked."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from clubs.marks import Marks, marks_in
from clubs.models import Remark
from clubs.names import all_names
from clubs.remarks import Place, remarks_in
from eventlog.facts import Actor, ActorKind, stamp
from referee.selectors.own_rulings import own_rulings_in

_UNNAMED = {"table": "The table", "server": "The server", "operator": "The operator"}
_ROLES = {"table": "score pad", "seat": "player"}


class NamedActor(Struct):
    """`role` is in words, and empty where `name` already says it."""

    kind: ActorKind
    id: str
    name: str
    role: str


class RemarkDocument(Struct):
    """The log's `remark_made` holds the SHA-256 of `salt` followed by `text`. Both are empty once it is erased."""

    id: str
    stream: str
    seq: int
    author: str
    at: str
    text: str
    salt: str
    erased: bool


def remark_document(remark: Remark, names: Mapping[str, str]) -> RemarkDocument:
    author = names.get(remark.author, _UNNAMED["table"])
    return RemarkDocument(
        remark.pk, remark.stream, remark.seq, author, stamp(remark.at), remark.text, remark.salt, remark.is_erased
    )


class BesideTheLog:
    """The names, the marks and the remarks that go with some streams' events, fetched at once."""

    def __init__(self, streams: Iterable[str], ids: Iterable[str]) -> None:
        self._streams = set(streams)
        self._remarks = remarks_in(self._streams)
        authors = {remark.author for remarks in self._remarks.values() for remark in remarks}
        self.names = all_names({*ids, *authors})

    def actor(self, actor: Actor) -> NamedActor:
        if actor.id in self.names:
            return NamedActor(actor.kind, actor.id, self.names[actor.id], _ROLES.get(actor.kind, actor.kind))
        return NamedActor(actor.kind, actor.id, _UNNAMED.get(actor.kind, "Someone"), "")

    def remarks(self, place: Place) -> list[RemarkDocument]:
        return [remark_document(remark, self.names) for remark in self._remarks.get(place, ())]

    @cached_property
    def _marks(self) -> dict[Place, Marks]:
        return marks_in(self._streams)

    @cached_property
    def _own_rulings(self) -> set[Place]:
        return own_rulings_in(self._streams)

    def recorded_marks(self, place: Place) -> Marks:
        return self._marks.get(place, Marks())

    def marks(self, place: Place) -> Marks:
        """A game's own log tells `own_ruling`, so a ruling has that even where no mark was recorded."""
        recorded = self.recorded_marks(place)
        return replace(recorded, own_ruling=True) if place in self._own_rulings else recorded
