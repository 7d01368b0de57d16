"""What the public sees of the club's players."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from clubs.models import Player
from clubs.privacy import services
from clubs.privacy.selectors import anonymous_players
from clubs.spelling import sort_key
from office.forms.privacy import AnonymityForm, ClubPrivacyForm
from office.pages.frame import render_tab
from results.publishing.permissions import CHOOSE_PRIVACY
from web.pages import StaffRequest, require


@require_http_methods(["GET", "POST"])
@require(CHOOSE_PRIVACY)
def privacy_page(request: StaffRequest) -> HttpResponse:
    club = request.caller.club
    if request.method == "POST":
        asked = ClubPrivacyForm.validated(request, club=club).cleaned_data
        changes = services.ClubPrivacyChanges(names=asked["names"], groups=asked["groups"], indexed=asked["indexed"])
        services.choose_for_club(club, request.caller.actor, changes)
        messages.success(request, "Saved. Files that you published before are not changed, so publish them again.")
        return redirect("office:privacy")
    anonymous = Player.objects.filter(club=club, pk__in=anonymous_players(club), erased=False, merged_into=None)
    return render_tab(
        request,
        "privacy",
        form=ClubPrivacyForm(club=club),
        anonymity_form=AnonymityForm(club=club),
        anonymous=sorted(anonymous, key=lambda player: sort_key(player.display_name)),
    )


@require_POST
@require(CHOOSE_PRIVACY)
def keep_anonymous(request: StaffRequest) -> HttpResponse:
    form = AnonymityForm.validated(request, club=request.caller.club)
    services.keep_anonymous(request.caller.club, request.caller.actor, **form.cleaned_data)
    return redirect("office:privacy")
