"""A bounded cache for the functions that every hand calls several times."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_MOST_KEPT = 8192


def kept(memory: dict[K, V], key: K, value: V) -> V:
    """A memory that is full starts again."""
    if len(memory) >= _MOST_KEPT:
        memory.clear()
    memory[key] = value
    return value


def remembered(make: Callable[[K], V]) -> Callable[[K], V]:
    """As `lru_cache`, for one argument. With no key to build and no order to keep, a call is only a look-up."""

    class Memory(dict[K, V]):
        def __missing__(self, key: K) -> V:
            return kept(self, key, make(key))

    return Memory().__getitem__
