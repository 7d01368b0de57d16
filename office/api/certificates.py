"""For anyone who holds a result slip: does its hash still stand?"""

from msgspec import Struct

from clubs.certificates import check_hash
from eventlog.refusals import Missing
from eventlog.signatures import fingerprint
from web.api.public import PublicQuery, PublicView, public_endpoint


class CheckedHash(Struct):
    """Unless it is `current`, `newer` is the hash that stands now, or null if no result does."""

    head: str
    club: str
    at: str
    version: int
    totals: list[int] | None
    key: str
    fingerprint: str
    current: bool
    newer: str | None


class CertificateView(PublicView):
    @public_endpoint
    def get(self, query: PublicQuery, hash: str) -> CheckedHash:
        """Check whether a signed result still stands. The first 16 digits of its hash are enough."""
        checked = check_hash(hash)
        if checked is None:
            raise Missing("not_found", "This server has signed no result with that hash.")
        signed = checked.certificate
        self.topics = [signed.stream]
        return CheckedHash(
            head=signed.head,
            club=signed.club,
            at=signed.at,
            version=signed.version,
            totals=signed.result.get("totals"),
            key=signed.key,
            fingerprint=fingerprint(signed.key),
            current=checked.is_current,
            newer=checked.newer.head if checked.newer else None,
        )
