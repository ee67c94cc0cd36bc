"""The standard streams, which carry the protocol."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from pygls.io_ import StdoutWriter, run_async

from meant.lsp.server import MeantServer

_BYTES_AT_ONCE = 1 << 16


class _Input(asyncio.StreamReader):
    """Takes in all that has come, so that a key's request is seen before its check starts."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(limit=sys.maxsize)
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=(descriptor, loop), daemon=True).start()

    async def readexactly(self, n: int) -> bytes:
        await asyncio.sleep(0)  # A request starts on the text that it was made for.
        return await super().readexactly(n)

    def _listen(self, descriptor: int, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(OSError):
            while data := os.read(descriptor, _BYTES_AT_ONCE):
                loop.call_soon_threadsafe(self.feed_data, data)
        loop.call_soon_threadsafe(self.feed_eof)


async def converse(server: MeantServer) -> None:
    """Until the editor has gone. No library or child process can use the same descriptors."""
    messages, answers = _Input(os.dup(0)), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    server.protocol.set_writer(StdoutWriter(answers))
    with suppress(asyncio.IncompleteReadError, BrokenPipeError):
        await run_async(
            threading.Event(), messages, server.protocol, None, server.report_server_error
        )
