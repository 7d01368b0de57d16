import asyncio
import gc
import weakref

from web.sockets import NewsSocket


def test_a_closed_socket_is_freed_without_a_garbage_collection():
    async def open_and_close():
        socket, messages = NewsSocket(), [{"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1000}]

        async def receive():
            await asyncio.sleep(0.01)
            return messages.pop(0)

        await socket({"type": "websocket"}, receive, asyncio.Queue().put)
        await asyncio.sleep(0.01)
        return weakref.ref(socket)

    gc.disable()
    try:
        assert asyncio.run(open_and_close())() is None
    finally:
        gc.enable()
