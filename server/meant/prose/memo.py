"""Remembers the last few reads, so that reading after an edit redoes only what changed."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_READS_REMEMBERED = 8


class Memo(Generic[T]):
    """Its size is bounded by that of the documents last read, however many edits they see."""

    def __init__(self, compute: Callable[..., T]) -> None:
        self._compute = compute
        self._reads: deque[tuple[object, dict[str, tuple[str, T]]]] = deque(
            maxlen=_READS_REMEMBERED
        )

    def start_read(self, *settings: object) -> Callable[[str], T]:
        """The function to call for each part of one document: `compute(part, *settings)`."""
        current: dict[str, tuple[str, T]] = {}
        earlier = [read for then, read in self._reads.copy() if then == settings]
        self._reads.appendleft((settings, current))

        def recall(text: str) -> T:
            for read in earlier:
                if entry := read.get(text):
                    break
            else:
                entry = current.get(text) or (text, self._compute(text, *settings))
            current[entry[0]] = entry  # Reusing the old key keeps one copy of the text.
            return entry[1]

        return recall
