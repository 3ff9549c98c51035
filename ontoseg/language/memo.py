"""A bounded memory for work that is done on each distinct word of each document."""

from collections.abc import Callable
from typing import TypeVar

from ontoseg.language.tokens import WORD_CACHE_SIZE

K = TypeVar("K")
V = TypeVar("V")


class _Memo(dict[K, V]):
    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= WORD_CACHE_SIZE:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def remembered(compute: Callable[[K], V]) -> Callable[[K], V]:
    """Quicker than `lru_cache`, since a hit keeps no books. It forgets all at once when full."""
    return _Memo(compute).__getitem__
