"""For anyone who holds a result slip: does its hash still stand?"""

from msgspec import Struct

from eventlog.refusals import Missing
from eventlog.signatures import fingerprint
from office.slips import Fate, check_hash
from web.api.public import PublicQuery, PublicView, public_endpoint


class CheckedHash(Struct):
    """`result_stands` says that the signed result is still the result, even if its hash is no longer `current`.

    If it is not, `fate` says why, and `changes` say what changed, naming nobody. `under_protest` says that a protest
    waits for its decision. Unless the hash is `current`, `newer` is the one that is signed now, or null if none is.
    """

    head: str
    club: str
    at: str
    version: int
    totals: list[int] | None
    key: str
    fingerprint: str
    current: bool
    newer: str | None
    result_stands: bool
    fate: Fate
    changes: list[str]
    under_protest: bool


class CertificateView(PublicView):
    @public_endpoint
    def get(self, query: PublicQuery, hash: str) -> CheckedHash:
        """Check whether a signed result still stands. The first 16 digits of its hash are enough."""
        checked = check_hash(hash)
        if checked is None:
            raise Missing("not_found", "This server has signed no result with that hash.")
        signed = checked.certificate
        self.topics = checked.streams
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
            result_stands=checked.result_stands,
            fate=checked.fate,
            changes=checked.changes,
            under_protest=checked.under_protest,
        )
