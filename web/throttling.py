"""Rate limits. Each process counts for itself, so a limit never depends on Redis."""

import math
import threading
import time

from eventlog.refusals import TooMany


class Buckets:
    """Each key may send a minute's worth at once, and is then held to the rate."""

    def __init__(self, what: str) -> None:
        self._what, self._lock = what, threading.Lock()
        self._full_at: dict[str, float] = {}
        self._tidied = time.monotonic()

    def take(self, key: str, per_minute: int) -> None:
        with self._lock:
            now = time.monotonic()
            if now - self._tidied > 60:
                self._full_at, self._tidied = {each: at for each, at in self._full_at.items() if at > now}, now
            owed = max(self._full_at.get(key, now) - now, 0) + 60 / per_minute
            if owed > 60:
                detail = f"This {self._what} has sent over {per_minute:,} requests a minute."
                raise TooMany("rate_limited", detail, retry_after=math.ceil(owed - 60))
            self._full_at[key] = now + owed


by_token, by_address = Buckets("token"), Buckets("address")
