"""What people type may name a child, so an event holds only its salted hash. Plain Python: it needs no database.

An event's field is marked `FreeText`. Whoever makes or reads the event sees plain text there. In the hashed form it is
`{"sha256": ...}`, or `{"code": ...}` for a standard reason. Events of earlier releases hold the text itself.
"""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, inspect

from eventlog.facts import EVENT_TYPES

FreeText = Annotated[str, Meta(extra={"free_text": True})]
ERASED = "(erased)"
SALT_BYTES = 16

Data = dict[str, Any]

_BY_CODE = {"erased": ERASED}
_CODES = {ERASED: "erased"}
_OWN_WORDING: list[re.Pattern[str]] = []


class Place(NamedTuple):
    """`field` is a path in the event's data, such as `reason` or `prizes.0.name`."""

    stream: str
    seq: int
    field: str


class Text(Struct, frozen=True, forbid_unknown_fields=True):
    """Erasing empties the salt too, so that the hash confirms no guess."""

    stream: str
    seq: int
    field: str
    salt: str = ""
    text: str = ""

    @property
    def place(self) -> Place:
        return Place(self.stream, self.seq, self.field)

    def reference(self) -> Data:
        return {"sha256": hashlib.sha256((self.salt + self.text).encode()).hexdigest()}


Texts = Mapping[Place, Text]


def add_standard(texts: Mapping[str, str]) -> None:
    """By code. These name nobody, so they are never erased."""
    _BY_CODE.update(texts)
    _CODES.update({text: code for code, text in texts.items()})


def add_own_wording(pattern: str) -> None:
    """Text that the program makes up, such as a table's number. It stays in the event as it is."""
    _OWN_WORDING.append(re.compile(pattern))


def standard_texts() -> Mapping[str, str]:
    return _BY_CODE


def is_typed(text: str) -> bool:
    return bool(text) and text not in _CODES and not any(pattern.fullmatch(text) for pattern in _OWN_WORDING)


def _paths_in(kind: inspect.Type) -> Iterator[tuple[str, ...]]:
    if isinstance(kind, inspect.Metadata):
        yield from [()] if kind.extra and kind.extra.get("free_text") else _paths_in(kind.type)
    elif isinstance(kind, inspect.StructType):
        yield from ((field.name, *path) for field in kind.fields for path in _paths_in(field.type))
    elif isinstance(kind, inspect.CollectionType):
        yield from _paths_in(kind.item_type)


@cache
def text_paths(event_type: str) -> tuple[tuple[str, ...], ...]:
    """The names that lead to each of its marked fields."""
    return tuple(_paths_in(inspect.type_info(EVENT_TYPES[event_type]))) if event_type in EVENT_TYPES else ()


def types_with_text() -> list[str]:
    return [name for name in EVENT_TYPES if text_paths(name)]


def _follow(value: object, path: tuple[str, ...], prefix: str) -> Iterator[tuple[str, Data, str]]:
    if isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _follow(item, path, f"{prefix}{index}.")
    elif isinstance(value, dict) and path[0] in value:
        if len(path) == 1:
            yield prefix + path[0], value, path[0]
        else:
            yield from _follow(value[path[0]], path[1:], f"{prefix}{path[0]}.")


class Marked:
    """The data of one event, and its marked fields that are not empty."""

    def __init__(self, stream: str, seq: int, event_type: str, data: bytes | str | msgspec.Raw) -> None:
        try:
            self.data = msgspec.json.decode(data)
        except msgspec.DecodeError:  # whoever reads the event itself reports that
            self.data = None
        self._fields = {
            Place(stream, seq, field): (holder, key)
            for path in text_paths(event_type)
            for field, holder, key in _follow(self.data, path, "")
            if holder[key]
        }

    def values(self) -> dict[Place, Any]:
        return {place: holder[key] for place, (holder, key) in self._fields.items()}

    def _put(self, place: Place, value: object) -> None:
        holder, key = self._fields[place]
        holder[key] = value

    def typed(self) -> dict[Place, str]:
        return {place: value for place, value in self.values().items() if isinstance(value, str) and is_typed(value)}

    def hashed(self) -> dict[Place, Data]:
        return {place: value for place, value in self.values().items() if isinstance(value, dict) and "sha256" in value}

    def take_out(self, new_salt: Callable[[], str]) -> list[Text]:
        """Turn the data into its hashed form. Returns what must be kept beside it."""
        taken = [Text(*place, new_salt(), text) for place, text in self.typed().items()]
        for place, value in self.values().items():
            if value in _CODES:
                self._put(place, {"code": _CODES[value]})
        for text in taken:
            self._put(text.place, text.reference())
        return taken

    def put_back(self, texts: Texts) -> dict[str, Data | None]:
        """Turn the hashed form into plain text. Returns what stood in each changed field, unless that was the text."""
        replaced: dict[str, Data | None] = {}
        for place, value in self.values().items():
            kept = texts.get(place)
            if isinstance(value, dict):
                code = str(value.get("code", "erased"))
                self._put(place, kept.text if kept and kept.text and "sha256" in value else _BY_CODE.get(code, code))
                replaced[place.field] = value
            elif kept and not kept.text:
                self._put(place, ERASED)
                replaced[place.field] = None
        return replaced

    def is_matched_by(self, texts: Texts) -> bool:
        """Whether each hash has its text, or the mark of its erasure."""
        return all(
            place in texts and (texts[place] == Text(*place) or _has_hash(texts[place], reference))
            for place, reference in self.hashed().items()
        )


def _has_hash(text: Text, reference: Data) -> bool:
    """The salt's length is fixed, or the start of a text could be hidden in it."""
    return len(text.salt) == 2 * SALT_BYTES and text.reference() == reference
