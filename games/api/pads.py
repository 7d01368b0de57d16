"""What a score pad tells the server of itself."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from eventlog.refusals import Forbidden
from games import permissions
from games.models import LONGEST_ADDRESS
from games.selectors.loading import find_row
from games.selectors.pads import pads_elsewhere
from games.services.pads import MOST_PADS, note_pad
from web.api.endpoints import ApiView, endpoint

PadKey = Annotated[str, Meta(min_length=1, max_length=64)]


class PadReport(Struct, forbid_unknown_fields=True):
    """`pad` is any id that the pad keeps. `forget` are other pads, whose play it has taken over, or that had none."""

    pad: PadKey
    holds_play: bool = False
    forget: Annotated[tuple[PadKey, ...], Meta(max_length=MOST_PADS)] = ()


class OtherPad(Struct):
    pad: str
    address: str


class OtherPads(Struct):
    """Pads that had this game open at another address of the server, and have gone silent."""

    elsewhere: list[OtherPad]


class PadsView(ApiView):
    @endpoint(permissions.SEND_COMMANDS)
    def post(self, caller: Caller, body: PadReport, game: str) -> OtherPads:
        """Say that a pad has the game open, so that its table is not seated again while it may hold unsent play."""
        row = find_row(caller, game)
        if caller.actor.kind != "table":
            raise Forbidden("not_a_link", "Only a table's own token can say that.")
        address = self.http_request.get_host()[:LONGEST_ADDRESS]
        note_pad(row, body.pad, address, body.holds_play, body.forget)
        return OtherPads([OtherPad(pad.key, pad.address) for pad in pads_elsewhere(row.pk, address)])
