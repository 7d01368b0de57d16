"""A game as a file."""

import msgspec
from django.http import HttpResponse

from clubs.api.endpoints import ApiView, endpoint
from clubs.callers import Caller
from eventlog import store
from games.loading import find_row


class ExportView(ApiView):
    @endpoint(None)
    def get(self, caller: Caller, game: str) -> HttpResponse:
        """Export a game as JSON Lines."""
        lines = msgspec.json.Encoder().encode_lines(store.read(find_row(caller, game).pk))
        return HttpResponse(
            lines, "application/jsonl", headers={"Content-Disposition": f'attachment; filename="game-{game}.jsonl"'}
        )
