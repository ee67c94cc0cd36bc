"""Deep reading in the background: an edited passage at once, the rest while no keys come."""

import asyncio
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from meant.lsp.documents.document import Document, Snapshot, in_slices
from meant.lsp.progress import ProgressBar
from meant.lsp.server import MeantServer
from meant.prose import Passage

_PAUSE_IN_A_WORD_SECONDS, _PAUSE_IN_A_SENTENCE_SECONDS = 0.25, 0.04
"""An unfinished sentence is not read again for every key, which would slow the next one."""
_AFTER_A_SENTENCE = re.compile(r"[.!?\n]\W*\Z")
_BACKLOG_PAUSE_SECONDS = 0.6
_SHOW_EVERY_SECONDS = 1
_SLICE_CHARACTERS = 500
"""An edit may have to wait for this much to be read."""
_LONG_CHARACTERS = 20_000
"""With more than this to read, the editor shows progress."""
_THREAD = ThreadPoolExecutor(1, "deep")
_BACKLOG = asyncio.Lock()
"""One document at a time, so that an edit never queues behind them all."""


class DeepReading:
    """Of one document. What it reads stays in the checker, for the next check to use."""

    def __init__(self, server: MeantServer, document: Document) -> None:
        self._server, self._document = server, document
        self._progress = ProgressBar(server, "Meant: deep reading")
        self._waiting: asyncio.Task[None] | None = None
        self._snapshot: Snapshot | None = None
        self._read: set[str] = set()
        """Of this snapshot. What the checker's bounded memory forgets is not read for ever."""
        self._is_all_read = False

    def wake(self) -> None:
        """After each check, and on closing. It starts afresh; what is in the thread runs on."""
        if self._waiting:
            self._waiting.cancel()
        snapshot = self._document.checked
        if snapshot is not self._snapshot:
            self._snapshot, self._read, self._is_all_read = snapshot, set(), False
        is_wanted = self._document.is_open and not self._is_all_read
        if is_wanted and snapshot and snapshot.setup.checker.reader:
            self._waiting = asyncio.create_task(self._read_on(snapshot))
        else:
            self._progress.end()

    async def _read_on(self, snapshot: Snapshot) -> None:
        document = self._document
        try:
            if edited := self._nearest_first(document.marks.awaited):
                pause = _pause_at(snapshot.text.source, document.cursor) * document.is_typing
                await asyncio.sleep(self._server.pace.seconds_to_pause(pause))
                # The verdict on what is being written does not wait for the other edits.
                is_at_cursor = edited[0].start <= document.cursor <= edited[0].end + 1
                await self._read_some(snapshot, edited[:1] if is_at_cursor else edited, pause=0)
            else:
                await self._read_backlog(snapshot)
        except Exception as error:
            if snapshot.setup.checker.reader:
                self._server.checkers.give_up_reading(error)
                self._server.set_up_again()
            return
        if document.text is snapshot.text:
            document.is_outdated.set()

    async def _read_backlog(self, snapshot: Snapshot) -> None:
        pace, prose = self._server.pace, snapshot.prose
        async with _BACKLOG:
            while wait := pace.seconds_to_pause(_BACKLOG_PAUSE_SECONDS):
                await asyncio.sleep(wait)
            unread = await pace.run(_THREAD, snapshot.setup.checker.unread, prose)
            if not (passages := self._nearest_first(unread)):
                # One more check follows, since the last may have begun before the reading ended.
                self._is_all_read = True
            elif _size(passages) > _LONG_CHARACTERS:
                total = _size(prose.passages)
                self._progress.report(total - _size(passages), total)
            await self._read_some(snapshot, passages, _BACKLOG_PAUSE_SECONDS)

    async def _read_some(self, snapshot: Snapshot, passages: list[Passage], pause: float) -> None:
        """Until there is enough to show, or there has been a key within the last `pause`."""
        document, pace = self._document, self._server.pace
        deadline = time.monotonic() + _SHOW_EVERY_SECONDS
        for some in in_slices(passages, _SLICE_CHARACTERS):
            is_stale = document.text is not snapshot.text
            if is_stale or pace.seconds_to_pause(pause) or time.monotonic() > deadline:
                break
            await pace.run(_THREAD, snapshot.setup.checker.read_deeply, some)
            self._read.update(passage.text for passage in some)

    def _nearest_first(self, passages: Sequence[Passage]) -> list[Passage]:
        cursor = self._document.cursor
        new = (passage for passage in passages if passage.text not in self._read)
        return sorted(new, key=lambda passage: max(passage.start - cursor, cursor - passage.end))


def _pause_at(source: str, cursor: int) -> float:
    before = source[max(cursor - 4, 0) : cursor]
    if before[-1:].isalpha():
        return _PAUSE_IN_A_WORD_SECONDS
    return 0 if _AFTER_A_SENTENCE.search(before) else _PAUSE_IN_A_SENTENCE_SECONDS


def _size(passages: Sequence[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)
