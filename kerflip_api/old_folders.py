"""Moving a club out of Windows' AppData, where releases 1 and 2 kept it.

The Microsoft Store's Python writes there to a private folder, which no other Python sees and uninstalling deletes.
"""

import errno
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

import platformdirs
from filelock import FileLock

from kerflip_api.data_folder import flush_to_disk, put_in_place, usual_folder

_PRIVATE_FOLDERS = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/kerflip"


def _old_folders(app_data: Path) -> list[Path]:
    """This Python's own comes first. A Store Python sees its private folder under both names."""
    places = [app_data / "kerflip", *sorted(app_data.glob(_PRIVATE_FOLDERS))]
    return list(dict.fromkeys(place.resolve() for place in places if (place / "secret.key").exists()))


def _event_count(folder: Path) -> int:
    try:
        with closing(sqlite3.connect(f"{(folder / 'kerflip.sqlite3').as_uri()}?mode=rw", uri=True)) as database:
            return int(database.execute("SELECT COUNT(*) FROM events").fetchone()[0])
    except sqlite3.Error:
        return 0


def _copy_file(source: str, target: str) -> None:
    with Path(source).open("rb") as old, Path(target).open("wb") as new:
        shutil.copyfileobj(old, new)
        new.flush()
        flush_to_disk(new.fileno())


def _move_to_another_disk(old: Path, new: Path) -> None:
    draft = new.with_name(f"{new.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        shutil.copytree(old, draft, copy_function=_copy_file)
        put_in_place(draft, new)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    (old / "secret.key").unlink()  # from here on, what is left is not taken for a club
    shutil.rmtree(old, ignore_errors=True)


def _move(old: Path, new: Path) -> None:
    with FileLock(old / "owner.lock", timeout=0):
        pass  # no server is using it. Windows cannot rename a folder while the lock's file is open
    try:
        put_in_place(old, new)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _move_to_another_disk(old, new)


def _free_name(folder: Path) -> Path:
    if folder.is_dir() and not any(folder.iterdir()):
        folder.rmdir()
    names = (folder if number == 1 else folder.with_name(f"{folder.name}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _move_all(app_data: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Yield each move, once it is whole. The fullest club becomes `folder`, if that is free. Others go beside it."""
    if not _old_folders(app_data):
        return
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        for old in sorted(_old_folders(app_data), key=_event_count, reverse=True):
            new = _free_name(folder)
            _move(old, new)
            yield old, new


def move_old_folders() -> None:
    """A move that fails stops the program, which would otherwise open an empty club."""
    if sys.platform != "win32" or os.environ.get("KERFLIP_DATA_DIR"):
        return
    folder = usual_folder()
    try:
        for old, new in _move_all(platformdirs.user_data_path(), folder):
            print(f"The data in {old} has moved to {new}.", file=sys.stderr)
            if new != folder:
                print(f"The one in use is {folder}. To open the other, swap the two folders' names.", file=sys.stderr)
    except OSError as error:
        sys.exit(f"The club's data cannot be moved to {folder}. Stop any other KerFlip, and try again. {error}")
