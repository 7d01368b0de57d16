"""Full garbage collections are rare, so a socket that has closed must not need one."""

import asyncio
import gc
import weakref

import pytest
from asgiref.testing import ApplicationCommunicator

from clubs.callers import Caller
from eventlog.facts import Actor
from web.sockets import NewsSocket


@pytest.mark.parametrize("greets", [False, True], ids=["before its greeting", "while watching"])
def test_a_closed_socket_is_freed_without_a_garbage_collection(monkeypatch, greets):
    monkeypatch.setattr("web.sockets.caller_of_token", lambda token: Caller(1, Actor("referee", "ravi"), token))
    monkeypatch.setattr("web.sockets.close_old_connections", lambda: None)

    async def open_and_close():
        socket = NewsSocket()
        phone = ApplicationCommunicator(socket, {"type": "websocket", "query_string": b""})
        await phone.send_input({"type": "websocket.connect"})
        await phone.receive_output(20)
        await asyncio.sleep(0.01)
        if greets:
            await phone.send_input({"type": "websocket.receive", "text": '{"token": "any"}'})
            assert "now" in (await phone.receive_output(20))["text"]
        await phone.send_input({"type": "websocket.disconnect", "code": 1000})
        await phone.wait(20)
        await asyncio.sleep(0.01)
        return weakref.ref(socket)

    gc.disable()
    try:
        assert asyncio.run(open_and_close())() is None
    finally:
        gc.enable()
