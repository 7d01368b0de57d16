"""`GET /healthz`."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from clubs.models import Club


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Club.objects.exists()
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse({"database": "ok"})
