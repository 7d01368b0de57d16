"""The backups that the server keeps by itself, and which of them go."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings

from clubs.events import NameErased
from clubs.remarks import RemarkErased
from clubs.typed_texts import TextErased
from eventlog.facts import stamp
from eventlog.models import StoredEvent
from eventlog.store import now
from kerflip_api.models import PastErasure
from kerflip_api.storage.archives import Manifest, manifest_of
from kerflip_api.storage.backups import DRAFT_PREFIX, is_of_this_club

LATEST, DAYS, MONTHS = 6, 10, 6  # automatic backups: the latest few, and the last of each day and month that has one
BEFORE_CHANGES = 5  # from before upgrades, and as many from before restores
BEFORE_CHANGES_DAYS = 30  # all stay this long, or trying backup after backup would delete the club that was there
ERASED_NAME_DAYS = 30

_ERASURES = (NameErased.type, TextErased.type, RemarkErased.type)
_OUR_NAME = re.compile(r"(automatic|before-upgrade|before-restore|kerflip)-\d{8}-\d{6}\.zip")


@dataclass(frozen=True)
class Kept:
    path: Path
    manifest: Manifest

    @property
    def kind(self) -> str:
        """`kerflip` is the second folder's. Blank for a file that a person named, which is never deleted."""
        named = _OUR_NAME.fullmatch(self.path.name)
        return named[1] if named else ""

    @property
    def is_this_clubs(self) -> bool:
        return is_of_this_club(self.path, self.manifest)

    @property
    def is_in_rotation(self) -> bool:
        """One that is dated in the future shows that a clock is or was wrong, and must push no other out."""
        return bool(self.kind) and self.manifest.taken_at <= now() and self.is_this_clubs


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def new_backup_path(kind: str) -> Path:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    at = now()
    while (path := backups_folder() / f"{kind}-{at:%Y%m%d-%H%M%S}.zip").exists():
        at += timedelta(seconds=1)
    return path


def _backups_among(paths: Iterable[Path]) -> list[Kept]:
    found = [Kept(path, manifest) for path in paths if (manifest := manifest_of(path))]
    return sorted(found, key=lambda kept: kept.manifest.at, reverse=True)


def backups_in(folder: Path) -> list[Kept]:
    """The latest first."""
    return _backups_among(folder.glob("*.zip"))


def own_backups() -> list[Kept]:
    """The latest first. Earlier releases wrote theirs beside the database."""
    return _backups_among([*backups_folder().glob("*.zip"), *settings.DATA_DIR.glob("before-upgrade-*.zip")])


def _last_of_each(backups: list[Kept], period: str, count: int) -> list[Kept]:
    last: dict[str, Kept] = {}
    for kept in backups:
        last.setdefault(kept.manifest.taken_at.strftime(period), kept)
    return list(last.values())[:count]


def _rotated_out(backups: list[Kept]) -> list[Kept]:
    automatic = [kept for kept in backups if kept.kind == "automatic"]
    staying = [
        *automatic[:LATEST],
        *_last_of_each(automatic, "%Y%m%d", DAYS),
        *_last_of_each(automatic, "%Y%m", MONTHS),
    ]
    going = [kept for kept in automatic if kept not in staying]
    for kind in ("before-upgrade", "before-restore"):
        earlier = [kept for kept in backups if kept.kind == kind][BEFORE_CHANGES:]
        going += [kept for kept in earlier if kept.manifest.taken_at < now() - timedelta(days=BEFORE_CHANGES_DAYS)]
    return going


def _last_erasure_before(limit: datetime) -> datetime | None:
    logged = StoredEvent.objects.filter(type__in=_ERASURES, at__lte=stamp(limit)).values_list("at", flat=True)
    past = PastErasure.objects.filter(at__lte=limit).values_list("at", flat=True)
    return max([*map(datetime.fromisoformat, logged), *past], default=None)


def _with_erased_names(backups: list[Kept]) -> list[Kept]:
    """None goes until there is a later one to take its place."""
    erased_at = _last_erasure_before(now() - timedelta(days=ERASED_NAME_DAYS))
    earlier = [kept for kept in backups if erased_at and kept.manifest.taken_at <= erased_at]
    return earlier if len(earlier) < len(backups) else []


def _abandoned_drafts(folder: Path) -> list[Path]:
    """A backup that was killed leaves one."""
    yesterday = (now() - timedelta(days=1)).timestamp()
    return [path for path in folder.glob(f"{DRAFT_PREFIX}*") if path.stat().st_mtime < yesterday]


def delete_old_backups(folder: Path, backups: list[Kept]) -> None:
    """Of this club's only: the backup of a club that a restore replaced may be all that is left of it."""
    ours = [kept for kept in backups if kept.is_in_rotation]
    for kept in (*_rotated_out(ours), *_with_erased_names(ours)):
        with suppress(OSError):  # Windows deletes no file that is open, so it goes next time
            kept.path.unlink()
    with suppress(OSError):
        for draft in _abandoned_drafts(folder):
            draft.unlink()
