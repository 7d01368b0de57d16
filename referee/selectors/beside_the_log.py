"""Who did something, and what they remarked."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from clubs.models import Remark
from clubs.names import all_names
from clubs.remarks import Place, remarks_in
from eventlog.facts import Actor, ActorKind, stamp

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
    """The names and the remarks that go with some streams' events, fetched at once."""

    def __init__(self, streams: Iterable[str], ids: Iterable[str]) -> None:
        self._remarks = remarks_in(streams)
        authors = {remark.author for remarks in self._remarks.values() for remark in remarks}
        self.names = all_names({*ids, *authors})

    def actor(self, actor: Actor) -> NamedActor:
        if actor.id in self.names:
            return NamedActor(actor.kind, actor.id, self.names[actor.id], _ROLES.get(actor.kind, actor.kind))
        return NamedActor(actor.kind, actor.id, _UNNAMED.get(actor.kind, "Someone"), "")

    def remarks(self, place: Place) -> list[RemarkDocument]:
        return [remark_document(remark, self.names) for remark in self._remarks.get(place, ())]
