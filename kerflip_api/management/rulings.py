"""Who decided what in an exported file, by the names that its certificates sign."""

from collections.abc import Iterator

from django.utils.text import capfirst

from clubs.sentences import moment, phrase
from eventlog import exports
from eventlog.exports import Exported
from eventlog.facts import stamp
from games.rules.events import GameCreated


def rulings_report(data: bytes) -> list[str]:
    """For a file that has verified. A void game has no certificate, so the names of all are pooled."""
    parts = exports.read(data).values()
    names = {key: name for part in parts if part.certificate for key, name in part.certificate.names.items()}
    lines = [line for part in parts for line in _decisions(part, names)]
    return ["Decisions by staff:", *lines] if lines else ["Staff made no decision."]


def _decisions(part: Exported, names: dict[str, str]) -> Iterator[str]:
    """A decision is a referee's or a director's command that takes a reason."""
    entries = part.entries()
    setup = entries[0].event
    where, players = (setup.label, setup.players) if isinstance(setup, GameCreated) else ("The tournament", ())

    def name(key: str | int) -> str:
        named = players[key - 1] if isinstance(key, int) else key
        return names.get(named, named)

    for entry in entries:
        reason = getattr(entry.event, "reason", None)
        if entry.actor.referees and entry.seq == entry.command and reason is not None:
            who = f"{name(entry.actor.id)} ({entry.actor.kind})"
            what = capfirst(phrase(entry.event, name))
            why = f" “{reason}”" if reason else ""
            if committee := getattr(entry.event, "committee", ""):
                who += f", for the committee of {committee}"
            yield f"  {where}, event {entry.seq}, {moment(stamp(entry.at))}, {who}: {what}.{why}"
