"""What every signed-in page says about the server itself."""

from django.conf import settings
from django.http import HttpRequest

from kerflip_api.storage import second_folder


def server_state(request: HttpRequest) -> dict[str, object]:
    return {"demo": settings.DEMO, "backup_fault": second_folder.fault}
