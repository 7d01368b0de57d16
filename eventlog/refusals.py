"""The ways of saying no. Plain Python, so that the rules can raise them."""

from collections.abc import Container
from typing import ClassVar


class Refusal(Exception):
    """A request that was turned down whole. `code` is stable; `detail` tells a person what to do."""

    status: ClassVar[int]

    def __init__(self, code: str, detail: str, **extra: object) -> None:
        super().__init__(detail)
        self.code, self.detail, self.extra = code, detail, extra

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can be pickled."""
        return type(self), (self.code, self.detail), {"extra": self.extra}


class Malformed(Refusal):
    status = 400


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class NotNow(Refusal):
    status = 409


class Stale(Refusal):
    status = 412


class TooLarge(Refusal):
    status = 413


class BadValue(Refusal):
    status = 422


class TooMany(Refusal):
    status = 429


def check_version(version: int, expected: Container[int] | None, detail: str) -> None:
    """Optimistic locking. `expected` is what If-Match or a form names, and None lets any version through."""
    if expected is not None and version not in expected:
        raise Stale("stale_version", detail, version=version)
