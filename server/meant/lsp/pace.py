"""How busy the writer is, so that other work can keep out of the way."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

_BURST_SECONDS = 0.01
"""Requests that come this close together are one burst, with no room for work between them."""


class Pace:
    def __init__(self) -> None:
        self.last_key = -math.inf
        self.has_worked = False
        """Whether the models may have answers that are not yet on disk."""
        self._is_calm = asyncio.Event()
        self._is_calm.set()
        self._urgent = 0

    async def run(self, thread: Executor, work: Callable[..., T], *arguments: object) -> T:
        """Starts once the writer is not waiting for an answer, which work beside it would slow."""
        await self._is_calm.wait()
        self.has_worked = True
        return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)

    @contextmanager
    def urgently(self) -> Iterator[None]:
        def settle() -> None:
            self._urgent -= 1
            if not self._urgent:
                self._is_calm.set()

        self._urgent += 1
        self._is_calm.clear()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(_BURST_SECONDS, settle)

    def seconds_to_pause(self, length: float) -> float:
        """How long until there has been no key for `length` seconds, unless one comes."""
        return max(self.last_key + length - time.monotonic(), 0)
