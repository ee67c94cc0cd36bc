"""A mapping that forgets what has not been used for a while."""

from collections.abc import Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_LEAST_ROOM = 1500


class Memory(Generic[Key, Value]):
    """Two generations. Room follows the largest request, so one document always fits whole."""

    def __init__(self) -> None:
        self._recent: dict[Key, Value] = {}
        self._older: dict[Key, Value] = {}
        self._room = _LEAST_ROOM

    def make_room(self, needed: int) -> None:
        self._room = max(self._room, needed * 3 // 2)
        if len(self._recent) > self._room:
            self._older, self._recent = self._recent, {}

    def get(self, key: Key) -> Value | None:
        value = self._recent.get(key)
        if value is None and (value := self._older.get(key)) is not None:
            self._recent[key] = value
        return value

    def get_many(self, keys: Sequence[Key]) -> list[Value | None]:
        """Several times faster, which counts when a key press asks for every passage."""
        values = list(map(self._recent.get, keys))
        if self._older:
            values = [self.get(k) if v is None else v for k, v in zip(keys, values, strict=True)]
        return values

    def __setitem__(self, key: Key, value: Value) -> None:
        self._recent[key] = value
