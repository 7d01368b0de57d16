"""Remarks on events, and erasing them."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs import remarks
from clubs.callers import Caller
from games.rules.commands import Number, RemarkText
from referee import permissions
from web.api.endpoints import ApiView, Nothing, endpoint


class NewRemark(Struct, forbid_unknown_fields=True):
    """On event `seq` of a game's, a tournament's or the club's stream."""

    stream: Annotated[str, Meta(max_length=36)]
    seq: Number
    text: RemarkText


class RemarkId(Struct):
    """The text is not repeated, so that no stored answer holds it."""

    id: str


class RemarksView(ApiView):
    @endpoint(permissions.MAKE_REMARKS, status=201)
    def post(self, caller: Caller, body: NewRemark) -> RemarkId:
        """Add a remark to any event. `GET /audit` shows it."""
        return RemarkId(remarks.add_remark(caller.club, caller.actor, body.stream, body.seq, body.text).pk)


class ErasuresView(ApiView):
    @endpoint(permissions.ERASE_REMARKS, status=201)
    def post(self, caller: Caller, body: Nothing, remark: str) -> RemarkId:
        """Erase a remark for good. The log records who did, and everything still verifies."""
        return RemarkId(remarks.erase_remark(caller.club, caller.actor, remark).pk)
