"""What an event is, apart from how it is stored. Plain Python, so that the rules can define theirs."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, ClassVar, Literal, TypeVar

from msgspec import Struct

ActorKind = Literal["director", "referee", "scorekeeper", "viewer", "table", "seat", "server", "operator"]


class Actor(Struct, frozen=True, forbid_unknown_fields=True):
    """Who wrote an event. A person's `kind` is the role that they acted in; `operator` is the command line."""

    kind: ActorKind
    id: str

    @property
    def referees(self) -> bool:
        return self.kind in ("referee", "director")


SERVER = Actor("server", "")
OPERATOR = Actor("operator", "")


class Event(Struct, frozen=True, gc=False):
    """A fact. Its fields are the `data` of the stored event."""

    type: ClassVar[str]
    v: ClassVar[int]

    @property
    def gap(self) -> int:
        """How many positions of the feed are left unused just before it."""
        return 0


class Entry(Struct, frozen=True, gc=False):
    """An event in its place in a stream. `command` is the `seq` of its command's first event."""

    seq: int
    command: int
    at: datetime
    actor: Actor
    event: Event


EVENT_TYPES: dict[str, type[Event]] = {}
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]
UPGRADES: dict[tuple[str, int], Upgrade] = {}
E = TypeVar("E", bound=Event)


def event(name: str, v: int = 1) -> Callable[[type[E]], type[E]]:
    """Give an event class the stable name and the format version that it is stored under."""

    def register(cls: type[E]) -> type[E]:
        if name in EVENT_TYPES:
            raise ValueError(f"Two events are named {name}.")
        cls.type, cls.v = name, v
        EVENT_TYPES[name] = cls
        return cls

    return register


def upgrade(name: str, v: int) -> Callable[[Upgrade], Upgrade]:
    """Register how the `data` of version `v` becomes that of the next. It is applied on reading, never in the table."""
    return lambda function: UPGRADES.setdefault((name, v), function)


def stamp(at: datetime) -> str:
    """A UTC time as the log and the API write it: 2027-01-09T19:04:11.482Z."""
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
