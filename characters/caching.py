"""This in-process cache can be shared between threads."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class RecentValues(Generic[Value]):
    """This is a least-recently-used cache that holds values up to a total size.

    Each value counts as 1, unless `size_of` says otherwise.
    """

    def __init__(self, size: int, size_of: Callable[[Value], int] = lambda _: 1) -> None:
        self._values: LRUCache[Hashable, Value] = LRUCache(size, size_of)
        self._lock = Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.get(key)

    def put(self, key: Hashable, value: Value) -> Value:
        with self._lock:
            if self._values.getsizeof(value) <= self._values.maxsize:
                self._values[key] = value
        return value

    # These names were released, and programs may use them.
    keep = put
