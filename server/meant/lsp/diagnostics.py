"""Checks each document when it changes, off the event loop, and publishes what is still current."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from lsprotocol import types

from meant.check.finding import Finding, Severity
from meant.lsp.document import Document, Snapshot
from meant.lsp.marks import Marks
from meant.lsp.server import MeantServer
from meant.lsp.text import Text
from meant.prose import Passage

if TYPE_CHECKING:
    from meant.check.checker import Checker

T = TypeVar("T")
Json = dict[str, Any]

log = logging.getLogger(__name__)

PAUSE_SECONDS = 1.5
"""After this long without a key, the writer has finished the word."""
_SLICE_CHARACTERS = 4_000
"""Larger slices are little faster, and take a megabyte more for every thousand."""
_SEVERITIES = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.INFORMATION: 3, Severity.HINT: 4}


def register(server: MeantServer) -> None:
    thread = ThreadPoolExecutor(1, "check")
    publishers: dict[Document, _Publisher] = {}

    def changed(document: Document) -> None:
        if document not in publishers:
            publishers[document] = _Publisher(server, document, thread)
            server.spawn(publishers[document].run(lambda: publishers.pop(document)))
        publishers[document].is_outdated.set()
        if document.uri not in server.documents:
            params = {"uri": document.uri, "diagnostics": []}
            server.protocol.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    server.on_change.append(changed)


def as_json(findings: Sequence[Finding], text: Text) -> list[Json]:
    at = text.positions(offset for finding in findings for offset in (finding.start, finding.end))
    return [
        {
            "range": {
                "start": {"line": at[finding.start][0], "character": at[finding.start][1]},
                "end": {"line": at[finding.end][0], "character": at[finding.end][1]},
            },
            "severity": _SEVERITIES[finding.severity],
            "code": finding.kind.value,
            "source": "meant",
            "message": finding.message,
        }
        for finding in findings
    ]


class _Publisher:
    """Looks after one document, from opening to closing."""

    def __init__(self, server: MeantServer, document: Document, thread: ThreadPoolExecutor) -> None:
        self.is_outdated = asyncio.Event()
        self._server = server
        self._document = document
        self._thread = thread
        self._prepared: set[str] = set()
        self._published: tuple[int, list[Json]] | None = None
        self._pause: asyncio.TimerHandle | None = None

    async def run(self, finish: Callable[[], object]) -> None:
        while await self.is_outdated.wait() and self._is_open:
            self.is_outdated.clear()
            try:
                await self._check()
            except Exception:
                log.exception("A document could not be checked.")
                self._publish(None, Marks(), [])
        finish()

    @property
    def _is_open(self) -> bool:
        return self._server.documents.get(self._document.uri) is self._document

    @property
    def _is_stale(self) -> bool:
        return self.is_outdated.is_set() or not self._is_open

    async def _check(self) -> None:
        snapshot = await self._server.snapshot(self._document.uri)
        if snapshot is None:
            self._publish(None, Marks(), [])
            return
        checker = await self._server.checker(snapshot.project)
        # Between slices, other documents get their turn and a newer edit ends the work.
        new = [passage for passage in snapshot.prose.passages if passage.text not in self._prepared]
        for passages in in_slices(new, _SLICE_CHARACTERS):
            await self._in_thread(checker.prepare, passages)
            self._prepared.update(passage.text for passage in passages)
            if self._is_stale:
                return
        if len(self._prepared) > 2 * len(snapshot.prose.passages):
            self._prepared = {passage.text for passage in snapshot.prose.passages}
        if not self._is_stale:
            marks = await self._in_thread(_mark, replace(self._document), snapshot, checker)
            self._publish(snapshot, *marks)

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        await self._server.is_calm.wait()
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    def _publish(self, snapshot: Snapshot | None, marks: Marks, diagnostics: list[Json]) -> None:
        if self._is_stale:
            return
        document = self._document
        if document.unchecked:
            self._await_pause()
        document.checked, document.marks, document.unchecked = snapshot, marks, None
        if self._published != (document.version, diagnostics):
            self._published = document.version, diagnostics
            params = {"uri": document.uri, "version": document.version, "diagnostics": diagnostics}
            self._server.protocol.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
        self._server.checked()

    def _await_pause(self) -> None:
        def pause() -> None:
            document = self._document
            if document.is_typing and not document.unchecked:
                document.is_typing = False
                if document.marks.shown != document.marks.found:
                    self.is_outdated.set()

        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(PAUSE_SECONDS, pause)


def _mark(document: Document, snapshot: Snapshot, checker: "Checker") -> tuple[Marks, list[Json]]:
    """Runs in a thread, on a copy of the document."""
    project, prose = snapshot.project, snapshot.prose
    # Asked first, since a passage whose deep reading ends during the check may have missed it.
    unread = checker.unread(prose) if checker.deep else []
    findings = project.review(checker.check(prose, project.preferences), prose, document.path)
    is_same_project = document.checked and document.checked.project == project
    earlier = document.marks if is_same_project else Marks()
    typing_at = document.cursor if document.is_typing else None
    marks = earlier.updated(findings, unread, prose.source, document.unchecked, typing_at)
    return marks, as_json(marks.shown, snapshot.text)


def in_slices(passages: list[Passage], characters: int) -> Iterator[list[Passage]]:
    start = size = 0
    for index, passage in enumerate(passages, 1):
        size += len(passage.text)
        if size >= characters or index == len(passages):
            yield passages[start:index]
            start, size = index, 0
