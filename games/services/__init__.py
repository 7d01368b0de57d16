"""Every way that a game is made or changed."""

from games.services.changes import Change, change, execute

__all__ = ["Change", "change", "execute"]
