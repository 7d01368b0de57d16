"""Taking in a large backup to restore. It is the one body that may be too much for memory, so it goes to disk."""

from tempfile import TemporaryFile
from typing import IO

from django.conf import settings

from kerflip_api.server.gateway import Answer, App, Message, Receive, Send
from kerflip_api.storage.disk import has_room_to_restore
from office.pages.signing_in import is_set_up_secret
from web.limits import LARGEST_BACKUP, LARGEST_BODY, LARGEST_UPLOAD, RESTORE_PATH


async def _spool(receive: Receive, file: IO[bytes], kept_bytes: int) -> bool:
    """The rest is read and dropped, since a browser that is still sending misses a refusal. False if it hangs up."""
    while (message := await receive())["type"] == "http.request":
        if file.tell() < kept_bytes:
            file.write(message["body"])
        if not message.get("more_body"):
            return True
    return False


def spooling_backups(answer: Answer, otherwise: App) -> App:
    """Of a backup that the page will refuse, it keeps only the start, which holds the form's other fields."""

    async def spool(scope: Message, receive: Receive, send: Send) -> None:
        restore = RESTORE_PATH.fullmatch(scope["path"])
        length = int(dict(scope["headers"]).get(b"content-length", 0)) if restore else 0
        if not restore or not LARGEST_UPLOAD < length <= LARGEST_BACKUP:
            return await otherwise(scope, receive, send)
        is_wanted = is_set_up_secret(restore["secret"]) and has_room_to_restore(length)
        with TemporaryFile(dir=settings.DATA_DIR) as file:
            if await _spool(receive, file, length if is_wanted else LARGEST_BODY):
                file.seek(0)
                await answer(scope, file, send)
        return None

    return spool
