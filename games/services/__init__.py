"""Every way that a game is made or changed."""

from games.services.changes import Change, change
from games.services.commands import execute, execute_batch

__all__ = ["Change", "change", "execute", "execute_batch"]
