"""uvicorn's WebSocket, with an ASGI extension that writes a frame without waking the socket's task.

A command's frame goes to all of a table's watchers. It is put into bytes once, and each of them then costs one write.
"""

from functools import lru_cache

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State

from web.sockets import SEND_AT_ONCE


@lru_cache(maxsize=16)
def _on_the_wire(text: str) -> bytes:
    """The same for every socket, since a server masks nothing and this one compresses nothing."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class FramingProtocol(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if hasattr(self, "scope"):
            self.scope["extensions"][SEND_AT_ONCE] = {"send": self._send_at_once}

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if hasattr(self, "scope"):
            del self.scope["extensions"][SEND_AT_ONCE]  # a cycle, which would last until a full garbage collection

    def _send_at_once(self, text: str) -> bool:
        """False, with nothing sent, if the watcher is behind or the socket is closing."""
        if self.conn.state is not State.OPEN or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(_on_the_wire(text))
        return True
