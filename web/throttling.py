"""Rate limits. Each process counts for itself, so a limit never depends on Redis."""

import math
from functools import cache

from throttled import MemoryStore, Throttled, per_min

from eventlog.refusals import TooMany

_REMEMBERED_SENDERS = 50_000


@cache
def _limiter(kind: str, per_minute: int) -> Throttled:
    store = MemoryStore(options={"MAX_SIZE": _REMEMBERED_SENDERS})
    return Throttled(using="gcra", quota=per_min(per_minute), store=store)


def count_request(kind: str, sender: str, per_minute: int) -> None:
    """A sender may use a minute's worth at once, and is then held to the rate."""
    result = _limiter(kind, per_minute).limit(sender or "unknown")
    if result.limited:
        detail = f"This {kind} has sent over {per_minute:,} requests a minute."
        raise TooMany("rate_limited", detail, retry_after=math.ceil(result.state.retry_after))
