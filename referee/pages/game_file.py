"""One printable page for a game, in two copies."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from eventlog.signatures import fingerprint
from games.selectors.loading import LoadedGame, find_game
from referee.permissions import READ_AUDIT, to_see_case
from referee.selectors.game_files import GameFile, family_file, staff_file
from web.navigation import page_url
from web.pages import StaffRequest, public_url, require


@require_safe
@require(READ_AUDIT)
def family_copy(request: StaffRequest, game: str) -> HttpResponse:
    """Whoever prints it, it shows no more of a case than a viewer may see."""
    loaded = find_game(request.caller, game)
    file = family_file(loaded, may_see=lambda docket: to_see_case(docket) is READ_AUDIT)
    return _render(request, loaded, file, for_staff=False)


@require_safe
@require(READ_AUDIT)
def staff_copy(request: StaffRequest, game: str) -> HttpResponse:
    loaded = find_game(request.caller, game)
    file = staff_file(loaded, may_see=lambda docket: to_see_case(docket).allows(request.caller))
    return _render(request, loaded, file, for_staff=True)


def _render(request: StaffRequest, loaded: LoadedGame, file: GameFile, for_staff: bool) -> HttpResponse:
    context = {
        "section": "audit",
        "file": file,
        "for_staff": for_staff,
        "row": loaded.row,
        "setup": loaded.game.setup,
        "names": loaded.names,
        "check_page": public_url(request, page_url("check")),
        "printed_at": timezone.now(),
    }
    if file.certificate:
        context["fingerprint"] = fingerprint(file.certificate.key)
    return render(request, "referee/game_file.html", context)
