"""Every way that a game is made or changed."""

from games.services.changes import Change, change
from games.services.commands import correct, execute, execute_batch

__all__ = ["Change", "change", "correct", "execute", "execute_batch"]
