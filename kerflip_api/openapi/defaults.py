"""Client generators take a field that has a `default` to be always there, which is true only of some answers."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec import Struct


def _references(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if "$ref" in value:
            yield value["$ref"].rpartition("/")[2]
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _references(each)


def _sent_by_clients(document: dict[str, Any]) -> set[str]:
    bodies = [operation.get("requestBody") for path in document["paths"].values() for operation in path.values()]
    found: set[str] = set()
    waiting = set(_references(bodies))
    while waiting:
        name = waiting.pop()
        found.add(name)
        waiting |= set(_references(document["components"]["schemas"][name])) - found
    return found


def _written_without_defaults(kind: type[Struct] = Struct) -> Iterator[str]:
    for subclass in kind.__subclasses__():
        if subclass.__struct_config__.omit_defaults:
            yield subclass.__name__
        yield from _written_without_defaults(subclass)


def make_optional_fields_optional(document: dict[str, Any]) -> None:
    """Where a field can be left out, its description gives the default instead."""
    schemas = document["components"]["schemas"]
    for name in schemas.keys() & {*_sent_by_clients(document), *_written_without_defaults()}:
        for field in schemas[name].get("properties", {}).values():
            default = field.pop("default", None)
            if default not in (None, "", [], {}):
                field["description"] = f"{field.get('description', '')} Default: `{json.dumps(default)}`.".lstrip()
