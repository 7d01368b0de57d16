"""Seeded choices. The `random` module does not promise the same shuffle on every Python version; this does."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Dice:
    """The SplitMix64 generator."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to `limit - 1`."""
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return (bits ^ bits >> 31) * limit >> 64

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Return `count` of the items in random order, or all of them if there are fewer."""
        pool = list(items)
        for at in range(min(count, len(pool))):
            other = at + self.below(len(pool) - at)
            pool[at], pool[other] = pool[other], pool[at]
        return pool[:count]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
