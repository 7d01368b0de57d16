"""The folder that holds the SQLite database and the keys."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def usual_folder() -> Path:
    """On Windows it is in neither AppData, which a Store Python redirects, nor Documents, which OneDrive syncs."""
    if sys.platform == "win32":
        return Path.home() / "kerflip-data"
    return platformdirs.user_data_path("kerflip", appauthor=False)


def chosen_folder() -> Path:
    named = os.environ.get("KERFLIP_DATA_DIR")
    return Path(named).expanduser().resolve() if named else usual_folder()


def has_keys() -> bool:
    return all((chosen_folder() / name).exists() for name in ("secret.key", "signing.key"))


def data_folder() -> Path:
    folder = chosen_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"The data folder {folder} cannot be made: {error.strerror}. Set KERFLIP_DATA_DIR to another.")
    return folder


def flush_to_disk(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # whose fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def put_in_place(draft: Path, path: Path) -> None:
    """The new name is on the disk too, in case a stick is pulled out next."""
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            flush_to_disk(folder)
        finally:
            os.close(folder)


def _draft(path: Path, key: str) -> Path:
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w") as file:
        file.write(key)
        file.flush()
        flush_to_disk(handle)
    return Path(draft)


def replace_key(path: Path, key: str) -> None:
    put_in_place(_draft(path, key), path)


def key_in(path: Path) -> str:
    """32 random bytes in hex, made on first use, readable only by their owner, and never seen half written."""
    if not path.exists():
        try:
            draft = _draft(path, secrets.token_hex(32))
        except OSError as error:
            sys.exit(f"The data folder {path.parent} cannot be written: {error.strerror}.")
        try:
            with suppress(FileExistsError):  # another process was first
                os.link(draft, path)
        except OSError:  # a file system with no hard links, such as a USB stick's
            draft.replace(path)
        draft.unlink(missing_ok=True)
    return path.read_text().strip()
