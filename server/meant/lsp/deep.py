"""Deep reading in the background: one passage after another, outwards from the latest edit."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from meant.lsp.deep_model import DeepModels
from meant.lsp.diagnostics import in_slices
from meant.lsp.document import Document, Snapshot
from meant.lsp.progress import Progress
from meant.lsp.server import MeantServer
from meant.prose import Passage

if TYPE_CHECKING:
    from meant.check.checker import Checker

_TYPING_SECONDS = 0.2
"""A sentence is not read again for every key."""
_SHOW_EVERY_SECONDS = 0.5
_SLICE_CHARACTERS = 200
_LONG_CHARACTERS = 4_000
"""With more than this to read, the editor shows progress."""


def register(server: MeantServer) -> None:
    models = DeepModels(server)
    reader = _Reader(server, models)
    server.on_change.append(reader.notice)
    server.on_checked.append(reader.wake)

    @server.command("meant.downloadDeepModel")
    def download() -> None:
        server.spawn(models.download())


class _Reader:
    def __init__(self, server: MeantServer, models: DeepModels) -> None:
        self._server = server
        self._models = models
        self._thread = ThreadPoolExecutor(1, "deep")
        self._progress = Progress(server, "Meant: deep reading")
        self._status: object = None
        self._is_running = self._is_wanted = False
        self._changes = 0
        self._last_key = 0.0
        self._read: dict[Document, set[str]] = {}
        """Open documents, the last edited last, with what was read of their present text."""

    def notice(self, document: Document) -> None:
        if document.unchecked or not document.checked or document.uri not in self._server.documents:
            self._changes += 1
            self._last_key = time.monotonic() if document.is_typing else 0
            self._read.pop(document, None)
            if document.uri in self._server.documents:
                self._read[document] = set()
            else:
                self.wake()

    def wake(self) -> None:
        """Nothing runs between the end of the work and the next call."""
        self._is_wanted = True
        if not self._is_running:
            self._is_running = True
            self._server.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._is_wanted:
                self._is_wanted = False
                await self._attach_models()
                if (wait := self._last_key + _TYPING_SECONDS - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                    self._is_wanted = True
                else:
                    await self._read_next()
        finally:
            self._is_running = False

    async def _attach_models(self) -> None:
        """Gives each checker the model that its settings call for, or takes a failed one away."""
        projects = {id(d.checked.project): d.checked.project for d in self._read if d.checked}
        for project in projects.values():
            await self._send_status()
            checker = await self._server.checker(project)
            deep = await self._models.get(project.settings)
            if deep is not checker.deep:
                checker.deep = deep
                for document in self._read:
                    self._server.changed(document)
        await self._send_status()

    async def _read_next(self) -> None:
        waiting = {document: self._waiting(document) for document in reversed(self._read)}
        left = sum(len(passage.text) for passages in waiting.values() for passage in passages)
        if not left:
            self._progress.end()
            return
        document, passages = next(item for item in waiting.items() if item[1])
        if document.unchecked or not document.checked:
            return  # Its check is under way, and will wake us.
        if left > _LONG_CHARACTERS:
            proses = self._server.open_prose()
            total = sum(len(passage.text) for prose in proses for passage in prose.passages)
            self._progress.report(total - left, total)
        await self._read_some(document, document.checked, passages)

    def _waiting(self, document: Document) -> list[Passage]:
        # The checker's memory is bounded. What it forgets is not read again and again.
        return [p for p in document.marks.unread if p.text not in self._read[document]]

    async def _read_some(
        self, document: Document, checked: Snapshot, passages: list[Passage]
    ) -> None:
        changes, read = self._changes, self._read[document]
        checker = await self._server.checker(checked.project)
        if checker.deep is None:
            return
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._thread,
                _read_outwards,
                *(checker, passages, document.cursor, read, lambda: self._changes != changes),
            )
        except Exception as error:
            self._models.give_up(checked.project.settings, error)
        self._server.last_busy = time.monotonic()
        self._is_wanted = True
        # Another document may hold the same passages, but it is rechecked in its turn.
        if document in self._read:
            self._server.changed(document)

    async def _send_status(self) -> None:
        """Tells of the document that was edited last."""
        checked = next((d.checked for d in reversed(self._read) if d.checked), None)
        if checked is None:
            return
        checker = await self._server.checker(checked.project)
        state = self._models.state(checked.project.settings)
        running = {"built-in": True, "own": checker.model.is_blended, "deep": state == "ready"}
        status = {"models": [name for name, runs in running.items() if runs], "deep": state}
        if status != self._status:
            self._status = status
            self._server.protocol.notify_plainly("meant/status", status)


def _read_outwards(
    checker: "Checker",
    passages: Sequence[Passage],
    cursor: int,
    read: set[str],
    is_stale: Callable[[], bool],
) -> None:
    """Reads until there is something worth showing, or an edit has made other work urgent."""

    def distance(passage: Passage) -> int:
        return max(passage.start - cursor, cursor - passage.end, 0)

    nearest = sorted(passages, key=distance)
    deadline = time.monotonic() + _SHOW_EVERY_SECONDS
    is_edited = distance(nearest[0]) <= 1
    for some in [nearest[:1]] if is_edited else in_slices(nearest, _SLICE_CHARACTERS):
        checker.read_deeply(some)
        read.update(passage.text for passage in some)
        if is_stale() or time.monotonic() > deadline:
            return
