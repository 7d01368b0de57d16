"""An event loop for Windows that goes on listening.

asyncio's Proactor loop closes its listening socket for good when one connection is reset while being accepted, as a
phone that leaves the Wi-Fi can do. Its selector loop has no such fault, but stops at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Any

_PAUSE_SECONDS = 0.01  # so that a lasting fault, such as a lack of sockets, does not take a whole core
_PEER_WENT_AWAY = (59, 64, 121)  # ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT


class Acceptor:
    """The part of `asyncio.Server` that uvicorn uses."""

    def __init__(self, protocol: Callable[[], asyncio.Protocol], listener: socket.socket) -> None:
        listener.setblocking(False)
        self._accepting = asyncio.create_task(self._accept(protocol, listener))

    async def _accept(self, protocol: Callable[[], asyncio.Protocol], listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
                await loop.connect_accepted_socket(protocol, connection)
            except OSError:
                await asyncio.sleep(_PAUSE_SECONDS)

    def close(self) -> None:
        self._accepting.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])


def _report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The Proactor loop would log a traceback for each phone that goes without a goodbye."""
    error = context.get("exception")
    if not isinstance(error, ConnectionError) and getattr(error, "winerror", None) not in _PEER_WENT_AWAY:
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class WindowsLoop(asyncio.ProactorEventLoop):
        def __init__(self) -> None:
            super().__init__()
            self.set_exception_handler(_report_unless_reset)

        async def create_server(self, protocol: Any, *, sock: socket.socket, **options: Any) -> Any:
            return Acceptor(protocol, sock)
