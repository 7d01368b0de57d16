"""The prizes for the room: read out from the projector, printed as certificates, and on the public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from prizes import permissions
from prizes.forms import ReadingForm
from prizes.selectors.awards import award_documents
from tournaments.models import TournamentRow
from tournaments.pages.frame import load
from tournaments.selectors.dates import last_played
from tournaments.selectors.loading import Loaded
from tournaments.selectors.naming import public_names, staff_names
from web.pages import StaffRequest, check_viewer, require


@require_safe
@require(permissions.READ_PRIZES)
def read_out(request: StaffRequest, tournament: str) -> HttpResponse:
    """From the last prize to the first. Each takes two steps, its name and then its winners. Last comes the list."""
    loaded = load(request, tournament)
    asked = ReadingForm.validated(request).cleaned_data
    as_staff = staff_names(loaded)
    as_public = public_names(loaded)
    awards = [each for each in award_documents(loaded, as_staff if asked["full_names"] else as_public) if each.winners]
    last_step = 2 * len(awards)
    step = min(asked["step"] or 0, last_step)
    context = {
        "row": loaded.row,
        "awards": awards,
        "award": awards[-1 - step // 2] if step < last_step else None,
        "number": step // 2 + 1,
        "is_revealed": step % 2 == 1,
        "step": step,
        "hides_names": as_public != as_staff,
        "full_names": asked["full_names"],
    }
    return render(request, "prizes/read_out.html", context)


@require_safe
@require(permissions.READ_PRIZES)
def certificates(request: StaffRequest, tournament: str) -> HttpResponse:
    """They are handed to the winners, so they have full names."""
    loaded = load(request, tournament)
    awards = award_documents(loaded, staff_names(loaded))
    won = [(award, winner) for award in awards for winner in award.winners]
    context = {"section": "tournaments", "row": loaded.row, "won": won, "played_on": last_played(loaded)}
    return render(request, "prizes/certificates.html", context)


@require_safe
def public_page(request: HttpRequest, tournament: str) -> HttpResponse:
    """The winners show once the tournament is closed."""
    row = TournamentRow.objects.filter(pk=tournament).first()
    check_viewer(request, row.club_id if row else None, public=bool(row and row.public))
    assert row is not None
    loaded = Loaded(row)
    return render(request, "prizes/public.html", {"row": row, "awards": award_documents(loaded, public_names(loaded))})
