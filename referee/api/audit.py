"""The audit trail, and a tournament's report."""

from clubs.callers import Caller
from referee import permissions
from referee.selectors.filters import Filters
from referee.selectors.report import RefereeReport, report_of
from referee.selectors.trail import AuditEntry, trail_page
from tournaments.selectors.loading import find
from web.api.endpoints import ApiView, Page, endpoint
from web.pagination import Limit, next_url


class AuditQuery(Filters):
    limit: Limit = 100


class AuditView(ApiView):
    @endpoint(permissions.READ_AUDIT)
    def get(self, caller: Caller, query: AuditQuery) -> Page[AuditEntry]:
        """List the club's events as sentences, newest first.

        `kind=decisions` gives rulings, corrections, penalties and changes by staff.
        `cases`, `conduct` and `corrections` are narrower.
        `person` wrote the event. `reason` is searched for in reasons, notes and remarks.
        """
        page = trail_page(caller.club, query, query.limit)
        return Page(page.entries, next_url(self.request, before=page.next_page))


class ReportView(ApiView):
    @endpoint(permissions.READ_AUDIT)
    def get(self, caller: Caller, tournament: str) -> RefereeReport:
        """Sum up a tournament's cases, waiting times, conduct, and every other decision of its staff."""
        return report_of(find(caller.club, tournament))
