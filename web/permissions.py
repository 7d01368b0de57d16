"""Who may do what. An app declares each permission once, in its `permissions.py`, for pages and routes alike."""

from dataclasses import dataclass

from clubs.callers import Caller
from clubs.roles import Role, at_least
from eventlog.refusals import Forbidden
from web.connections import NotPrivate


@dataclass(frozen=True)
class Permission:
    """`role` is the lowest that has it. With None, tables and seats have it too.

    A `private` one gives out or makes a lasting secret, so nobody has it over plain HTTP from another device.
    """

    name: str
    role: Role | None
    private: bool = False

    def allows(self, caller: Caller) -> bool:
        return self.suits_role_of(caller) and not (self.private and caller.exposed)

    def suits_role_of(self, caller: Caller) -> bool:
        return self.role is None or at_least(caller.actor.kind, self.role)

    def check(self, caller: Caller) -> None:
        if not self.suits_role_of(caller):
            raise Forbidden("role_required", f"That needs the {self.role} role or a higher one.")
        if not self.allows(caller):
            raise NotPrivate


PERMISSIONS: dict[str, Permission] = {}


def declare(name: str, role: Role | None, private: bool = False) -> Permission:
    """A template asks for it as `may.NAME`."""
    if name in PERMISSIONS:
        raise ValueError(f"Two permissions are named {name}.")
    PERMISSIONS[name] = Permission(name, role, private)
    return PERMISSIONS[name]


def permissions_of(caller: Caller) -> list[str]:
    return sorted(name for name, permission in PERMISSIONS.items() if permission.allows(caller))


IDENTIFY = declare("identify", None)
READ_CLUB = declare("read_club", "viewer")
