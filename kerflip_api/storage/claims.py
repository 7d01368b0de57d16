"""Keeping a second process off a data folder. A lock goes when its process does, however that ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout

from eventlog.refusals import NotNow


def name_the_owner(description: str) -> None:
    with suppress(OSError):
        (settings.DATA_DIR / "owner.txt").write_text(description, encoding="utf-8")


def _owner() -> str:
    with suppress(OSError):
        return (settings.DATA_DIR / "owner.txt").read_text(encoding="utf-8")
    return "another process"


@contextmanager
def sole_use(description: str) -> Iterator[None]:
    """Without Redis, two servers would each miss the other's news."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(settings.DATA_DIR / "owner.lock", timeout=0))
        except Timeout:
            detail = f"{settings.DATA_DIR} is in use by {_owner()}. Stop that, or set KERFLIP_DATA_DIR to another."
            raise NotNow("folder_in_use", detail) from None
        name_the_owner(description)
        yield
