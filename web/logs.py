"""Every log line carries the id of its request, and never a token."""

import logging
import re
import secrets
from contextvars import ContextVar

_request_id = ContextVar("request_id", default="-")
_SECRET = re.compile(r"(kf[pls]_|whsec_|/welcome/|/join/|/set-up/|/demo/)[\w:/+=-]+")


def begin_request(offered: str) -> str:
    """A proxy's own id is kept, so that the two logs can be joined."""
    _request_id.set(offered if re.fullmatch(r"[A-Za-z0-9-]{8,64}", offered) else secrets.token_hex(8))
    return _request_id.get()


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.request_id = _request_id.get()
        return _SECRET.sub(r"\1[hidden]", super().format(record))
