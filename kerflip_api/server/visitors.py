"""The other devices that have reached this process, so that a director can see that phones get through."""

import re
from dataclasses import dataclass
from datetime import datetime

from eventlog import store
from kerflip_api.server.gateway import App, Message, Receive, Send

_REMEMBERED = 500
_KINDS = re.compile(rb"iPhone|iPad|Android|Windows|Mac|CrOS")
_THIS_COMPUTER = ("127.0.0.1", "::1")


@dataclass
class Visitor:
    """`sockets` counts its pages that are live now."""

    address: str
    kind: str
    seen_at: datetime
    sockets: int = 0


_visitors: dict[str, Visitor] = {}  # the latest last


def visitors() -> list[Visitor]:
    """The latest first."""
    return list(_visitors.copy().values())[::-1]


def _visitor(scope: Message) -> Visitor:
    address = scope["client"][0]
    visitor = _visitors.pop(address, None)
    if visitor is None:
        kind = _KINDS.search(dict(scope["headers"]).get(b"user-agent", b""))
        visitor = Visitor(address, kind[0].decode() if kind else "Other", store.now())
    _visitors[address] = visitor
    if len(_visitors) > _REMEMBERED:
        del _visitors[next(iter(_visitors))]
    return visitor


def noting_visitors(app: App) -> App:
    async def note(scope: Message, receive: Receive, send: Send) -> None:
        if not scope["client"] or scope["client"][0] in (*_THIS_COMPUTER, scope["server"][0]):
            return await app(scope, receive, send)
        visitor = _visitor(scope)
        sockets = int(scope["type"] == "websocket")
        visitor.sockets += sockets
        try:
            return await app(scope, receive, send)
        finally:
            visitor.sockets -= sockets
            visitor.seen_at = store.now()

    return note
