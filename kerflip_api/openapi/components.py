"""JSON Schemas for structs, gathered under `components`, and the events as a discriminated union."""

import inspect
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from eventlog.chain import Record
from eventlog.facts import EVENT_TYPES
from kerflip_api.openapi.defaults import make_optional_fields_optional
from web.problems import problem_body

Schema = dict[str, Any]
_REF = "#/components/schemas/{name}"
_wanted: list[tuple[Any, Schema]] = []


@cache
def examples() -> dict[str, Any]:
    """Requests, answers, events and refusals. `python -m tests.tour` records them."""
    return dict(json.loads(Path(__file__).with_name("examples.json").read_text(encoding="utf-8")))


def _codes() -> dict[int, dict[str, str]]:
    """Every error code by its status, with an example of its `detail`."""
    return {int(status): codes for status, codes in examples()["refusals"].items()}


def schema_of(kind: Any) -> Schema:
    """Filled in by `add_components`, once every type is known and has a name of its own."""
    _wanted.append((kind, {"x-struct": len(_wanted)}))
    return _wanted[-1][1]


def ref(name: str) -> Schema:
    return {"$ref": _REF.format(name=name)}


def _events(envelope: Schema, data: dict[str, Schema]) -> dict[str, Schema]:
    names = {name: f"{kind.__name__}Event" for name, kind in EVENT_TYPES.items()}
    schemas: dict[str, Schema] = {
        names[name]: {
            "type": "object",
            "properties": envelope["properties"] | {"type": {"type": "string", "enum": [name]}, "data": data[name]},
            "required": envelope["required"],
            "examples": [examples()["events"].get(name)],
        }
        for name in sorted(names)
    }
    mapping = {name: ref(names[name])["$ref"] for name in sorted(names)}
    union = {"oneOf": [ref(name) for name in schemas], "discriminator": {"propertyName": "type", "mapping": mapping}}
    return schemas | {"Event": {"description": "One event of the log. `type` says what `data` holds.", **union}}


def _problem(status: int) -> Schema:
    text, number = {"type": "string"}, {"type": "integer"}
    return {
        "type": "object",
        "description": "RFC 9457 problem details. `index` names the command of a batch that failed, from 0.",
        "properties": {
            "type": text,
            "title": text,
            "status": number,
            "detail": text,
            "code": text | {"enum": sorted(_codes()[status])},
            "index": number,
            "version": number,
            "retry_after": number,
        },
        "required": ["type", "title", "status", "code", "detail"],
    }


def _tidy(value: Any, filled: list[Schema]) -> Any:
    """Fill in the structs, and give components the plain names that client generators need."""
    if isinstance(value, list | tuple):
        return [_tidy(each, filled) for each in value]
    if not isinstance(value, dict):
        return value
    if "x-struct" in value:
        return _tidy(filled[value["x-struct"]], filled)
    tidied = {key: _tidy(each, filled) for key, each in value.items()}
    if "$ref" in tidied:
        folder, _, name = tidied["$ref"].rpartition("/")
        tidied["$ref"] = f"{folder}/{_plain(name)}"
    if isinstance(tidied.get("description"), str):
        tidied["description"] = inspect.cleandoc(tidied["description"])
    if "enum" in tidied:
        tidied.setdefault("type", "string" if isinstance(tidied["enum"][0], str) else "integer")
    return tidied


def _plain(name: str) -> str:
    """`Page_Record_` becomes `EventPage`."""
    item = re.fullmatch(r"Page_(\w+)_", name)
    return f"{_plain(item[1])}Page" if item else "Event" if name == "Record" else name


def add_components(result: Schema, **context: Any) -> Schema:
    """A post-processing hook of drf-spectacular."""
    kinds = [*(kind for kind, _ in _wanted), Record, *EVENT_TYPES.values()]
    _wanted.clear()
    filled, structs = msgspec.json.schema_components(kinds, ref_template=_REF)
    events = _events(structs.pop("Record"), dict(zip(EVENT_TYPES, filled[-len(EVENT_TYPES) :], strict=True)))
    schemas = {_plain(name): schema | {"title": _plain(name)} for name, schema in structs.items()} | events
    schemas |= {f"Problem{status}": _problem(status) for status in _codes()}
    result["components"] |= {"schemas": dict(sorted(schemas.items())), "responses": _refusals()}
    document = dict(_tidy(result, list(filled)))
    make_optional_fields_optional(document)
    return document


def _refusals() -> dict[str, Schema]:
    def refusal(status: int, codes: dict[str, str]) -> Schema:
        shown = {code: {"value": json.loads(problem_body(status, code, detail))} for code, detail in codes.items()}
        content = {"application/problem+json": {"schema": ref(f"Problem{status}"), "examples": shown}}
        wait = {"headers": {"Retry-After": {"schema": {"type": "integer"}}}} if status in (429, 503) else {}
        return {"description": next(iter(shown.values()))["value"]["title"], "content": content, **wait}

    return {f"Refused{status}": refusal(status, codes) for status, codes in _codes().items()}
