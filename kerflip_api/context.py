"""What every signed-in page says about the server itself."""

from django.conf import settings
from django.http import HttpRequest

from kerflip_api.storage.disk import disk_warning
from kerflip_api.storage.second_folder import SecondFolder


def server_warnings() -> list[str]:
    warnings = [disk_warning("the server's data")]
    if (second := SecondFolder.in_use) and second.fault:
        warnings.append(f"The backup to the second folder is failing: {second.fault}")
    return [warning for warning in warnings if warning]


def server_state(request: HttpRequest) -> dict[str, object]:
    return {"demo": settings.DEMO, "server_warnings": server_warnings}
