"""`GET /healthz`: 200 while the database answers, since games go on without the channel layer or the worker."""

import time

from celery import shared_task
from django.conf import settings
from django.core.cache import caches
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from redis import RedisError

from clubs.models import Club
from eventlog.jobs import hand_over
from kerflip_api.server import relay

_PING_SECONDS = 2
_pinged = 0.0


@shared_task(name="kerflip.ping")  # type: ignore[untyped-decorator]
def ping() -> None:
    caches["shared"].set("worker", True, timeout=3 * _PING_SECONDS)


def ping_worker() -> None:
    """A job. The worker is well if it has lately run a task."""
    global _pinged
    if time.monotonic() - _pinged >= _PING_SECONDS:
        _pinged = time.monotonic()
        hand_over(ping)


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    well = {"database": True, "channel_layer": not settings.REDIS_URL or relay.connected.is_set()}
    try:
        Club.objects.exists()
    except Error:
        well["database"] = False
    try:
        well["worker"] = caches["shared"].get("worker", False)
    except RedisError:
        well["worker"] = False
    return JsonResponse(
        {part: "ok" if ok else "down" for part, ok in well.items()}, status=200 if well["database"] else 503
    )
