"""HTTP runs on Django's WSGI handler in threads, which costs less than its ASGI one. Sockets run on Channels."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kerflip_api.settings")
_django = get_wsgi_application()

from games.sockets import GameSocket  # noqa: E402
from kerflip_api.server.background import lifespan  # noqa: E402
from kerflip_api.server.downloads import bounding_downloads  # noqa: E402
from kerflip_api.server.gateway import Message, Receive, Send, whole_body  # noqa: E402
from kerflip_api.server.long_polls import holding_long_polls  # noqa: E402
from kerflip_api.server.spooling import spooling_backups  # noqa: E402
from kerflip_api.server.threads import in_threads  # noqa: E402
from kerflip_api.server.uploading import bounding_uploads  # noqa: E402
from kerflip_api.server.visitors import noting_visitors  # noqa: E402
from web.sockets import NewsSocket  # noqa: E402 - these need Django to be set up


async def _no_such_socket(scope: Message, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


SOCKETS: dict[str, Any] = {
    r"^ws/v1/games/(?P<game>[0-9a-f-]+)/?$": GameSocket.as_asgi(),
    r"^ws/v1/news/?$": NewsSocket.as_asgi(),
}
_OTHERS: dict[str, Any] = {"": _no_such_socket}
_answer = in_threads(_django)
_http = spooling_backups(_answer, otherwise=whole_body(_answer))

application = ProtocolTypeRouter(
    {
        "lifespan": lifespan,
        "http": noting_visitors(bounding_uploads(bounding_downloads(holding_long_polls(_http)))),
        "websocket": noting_visitors(URLRouter([re_path(*each) for each in (SOCKETS | _OTHERS).items()])),
    }
)
