"""A game as a file."""

from django.http import HttpResponse

from clubs.callers import Caller
from games import permissions
from games.selectors.loading import find_row
from games.services.certificates import export_of
from web.api.endpoints import ApiView, endpoint

JSON_LINES = "text/plain"  # JSON Lines has no registered type, and client generators pass over the others


def download(content: bytes, name: str) -> HttpResponse:
    return HttpResponse(
        content, f"{JSON_LINES}; charset=utf-8", headers={"Content-Disposition": f'attachment; filename="{name}.jsonl"'}
    )


class ExportView(ApiView):
    @endpoint(permissions.READ_GAME, answer=JSON_LINES)
    def get(self, caller: Caller, game: str) -> HttpResponse:
        """Export a game as JSON Lines: one event a line, and a last line with the certificate once it is finished."""
        return download(export_of(find_row(caller, game).pk), f"game-{game}")
