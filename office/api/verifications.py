"""Checking the club's whole log."""

from msgspec import Struct

from clubs.callers import Caller
from eventlog import streams
from eventlog.chain import BadEvent
from referee.permissions import VERIFY_LOG
from web.api.endpoints import ApiView, Nothing, endpoint


class FirstBadEvent(Struct):
    stream: str
    seq: int
    why: str


class Verification(Struct):
    """`events` counts those that were checked. `fault` is null if the log is `intact`."""

    intact: bool
    events: int
    fault: FirstBadEvent | None


class VerificationsView(ApiView):
    @endpoint(VERIFY_LOG)
    def post(self, caller: Caller, body: Nothing) -> Verification:
        """Verify the whole log. Every chain is checked, and every game is played again by the rules."""
        stream_lengths: list[int] = []
        try:
            streams.verify_club(caller.club, progress=stream_lengths.append)
        except BadEvent as bad:
            return Verification(False, sum(stream_lengths), FirstBadEvent(bad.stream, bad.seq, bad.why))
        return Verification(True, sum(stream_lengths), None)
