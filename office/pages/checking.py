"""For anyone who holds a result slip: does its hash still stand?"""

import re
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.certificates import certificate_at, is_ours
from eventlog import store
from eventlog.models import StoredCertificate
from eventlog.signatures import fingerprint


@require_safe
def check(request: HttpRequest) -> HttpResponse:
    """It shows no names, since a tournament may be private. The first 16 digits of a hash are enough."""
    typed = re.sub(r"[\s-]", "", request.GET.get("hash", "")).lower()
    readable = re.fullmatch(r"[0-9a-f]{16,64}", typed)
    stored = StoredCertificate.objects.filter(pk__gte=typed, pk__lte=typed.ljust(64, "f")).first() if readable else None
    context: dict[str, object] = {"typed": typed, "readable": readable}
    if stored and (signed := certificate_at(stored.pk)) and is_ours(stored.club, signed):
        later = store.read(signed.stream, after=signed.version)
        context |= {
            "signed": signed,
            "at": datetime.fromisoformat(signed.at),
            "fingerprint": fingerprint(signed.key),
            "changed": bool(later),
            "newer": certificate_at(later[-1].hash) if later else None,
        }
    return render(request, "office/check.html", context)
