"""From a command's events back to the command, so that it can be judged again."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from eventlog.facts import Entry, Event
from games.rules.commands import Command
from games.rules.rulebook import SERVER, TERMS_BY_FIRST_EVENT, Terms


def command_of(entries: tuple[Entry, ...]) -> Command:
    """Raise ValueError if no command begins with the first of these events."""
    first = entries[0]
    for terms in TERMS_BY_FIRST_EVENT.get(type(first.event), ()):
        if not _could_be_sent_by(terms, first.actor.kind):
            continue
        command = terms.recover(entries) if terms.recover else rebuilt(terms.command, first.event, terms.fixed)
        if command is not None and command.variant == terms.variant:
            return command
    raise ValueError(f"no command begins with {first.event.type}")


def rebuilt(command: type[Command], event: Event, fixed: Mapping[str, Any]) -> Command:
    """The command whose fields are the event's fields of the same name, and the fixed ones."""
    recorded = {field: getattr(event, field) for field in _shared_fields(command, type(event))}
    return command(**{**fixed, **recorded})


@cache
def _shared_fields(command: type[Command], event: type[Event]) -> frozenset[str]:
    return frozenset(command.__struct_fields__) & frozenset(event.__struct_fields__) - {"round", "offline_at"}


def _could_be_sent_by(terms: Terms, sender: str) -> bool:
    """The clock writes the same events as people do. Which people may is for `admission` to say."""
    senders = terms.table | terms.online
    return senders >= SERVER if sender == "server" else senders != SERVER
