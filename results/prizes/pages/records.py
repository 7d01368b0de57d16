"""The club's records."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from results.prizes.forms import RecordsForm
from results.prizes.selectors.records import club_records
from web.pages import StaffRequest, require
from web.permissions import READ_CLUB


@require_safe
@require(READ_CLUB)
def records_page(request: StaffRequest) -> HttpResponse:
    tournaments_only = RecordsForm.validated(request).cleaned_data["tournaments_only"]
    records = club_records(request.caller.club, tournaments_only)
    context = {"section": "ratings", "records": records, "tournaments_only": tournaments_only}
    return render(request, "prizes/records.html", context)
