"""`GET /healthz`: 200 while a command can be saved, since games go on without Redis or the worker.

`channel_layer` is ok while this process's messages come back through it. Without Redis none is needed.
"""

from celery import shared_task
from django.conf import settings
from django.core.cache import caches
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from redis import RedisError

from clubs.models import Club
from eventlog.jobs import every, hand_over
from kerflip_api.server import relay
from kerflip_api.storage.disk import disk_state

_PING_SECONDS = 2


@shared_task(name="kerflip.ping")  # type: ignore[untyped-decorator]
def ping() -> None:
    caches["shared"].set("worker", True, timeout=3 * _PING_SECONDS)


def _ping_worker() -> None:
    """The worker is well if it has lately run a task."""
    hand_over(ping)


ping_worker = every(_PING_SECONDS, _ping_worker)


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
    disk = disk_state()
    if disk == "full" and connection.vendor == "sqlite":
        well["database"] = False
    parts = {part: "ok" if ok else "down" for part, ok in well.items()}
    return JsonResponse(parts | {"disk": disk}, status=200 if well["database"] else 503)
