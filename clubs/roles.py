"""Roles. Each can do all that the ones below it can."""

from typing import Literal

Role = Literal["viewer", "scorekeeper", "referee", "director"]
ROLES: tuple[Role, ...] = ("viewer", "scorekeeper", "referee", "director")


def at_least(kind: str, role: str) -> bool:
    return kind in ROLES and role in ROLES[: ROLES.index(kind) + 1]
