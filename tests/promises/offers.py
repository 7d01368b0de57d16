"""An interface as a flat table of offers, and the ways in which a later one can break it."""

from typing import Any

from msgspec import UNSET, Struct, field

WITHIN = " > "


class Offer(Struct, omit_defaults=True):
    """A route, field, flag or setting. It is `given` if the user supplies it, and not if they receive it."""

    given: bool = True
    types: list[str] = field(default_factory=list)
    choices: list[Any] = field(default_factory=list)
    limits: dict[str, Any] = field(default_factory=dict)
    required: bool = False
    default: Any = UNSET
    position: int | None = None


def _is_tighter(limit, was, now):
    if was is None:
        return True
    if limit.startswith(("min", "exclusiveMin")):
        return now > was
    if limit.startswith(("max", "exclusiveMax")):
        return now < was
    return now != was


def _refuses_more(was, now):
    if now.required and not was.required:
        yield "is newly required"
    if now.types and not set(now.types) >= set(was.types or ["anything"]):
        yield f"took {was.types}, and now takes {now.types}"
    if now.choices and not was.choices:
        yield f"is now one of {now.choices}"
    for limit, value in now.limits.items():
        if _is_tighter(limit, was.limits.get(limit), value):
            yield f"has a tighter {limit}"


def _gives_otherwise(was, now):
    if was.required and not now.required:
        yield "may now be missing"
    if was.types and not set(now.types or ["anything"]) <= set(was.types):
        yield f"gave {was.types}, and now gives {now.types}"


def _changes(was, now):
    yield from _refuses_more(was, now) if was.given else _gives_otherwise(was, now)
    if now.choices and (lost := [choice for choice in was.choices if choice not in now.choices]):
        yield f"has lost {lost}"
    if was.default is not UNSET and now.default != was.default:
        yield f"had the default {was.default!r}, and now has {now.default!r}"
    if was.position not in (None, now.position):
        yield "has moved"


def breaks(pinned, current):
    """One line for each way in which something that worked with `pinned` fails with `current`."""
    found = []
    for name, was in pinned.items():
        parent = name.rpartition(WITHIN)[0]
        if name in current:
            found += [f"{name} {change}" for change in _changes(was, current[name])]
        elif parent in current or parent not in pinned:
            found.append(f"{name} is gone")
    for name, now in current.items():
        if name not in pinned and now.given and now.required and name.rpartition(WITHIN)[0] in pinned:
            found.append(f"{name} is new and required")
    return found
