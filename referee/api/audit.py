"""The audit trail with its remarks, and a tournament's report."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs import remarks
from clubs.callers import Caller
from games.rules.commands import Number, RemarkText
from referee import permissions
from referee.selectors.filters import Filters
from referee.selectors.report import RefereeReport, report_of
from referee.selectors.trail import AuditEntry, trail_page
from tournaments.selectors.loading import find
from web.api.endpoints import ApiView, Nothing, Page, endpoint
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
