"""Checks a document whenever it changes, off the event loop, and publishes what is current."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from operator import attrgetter
from typing import Any

from lsprotocol import types

from meant.check.finding import Finding, Severity
from meant.lsp.documents.document import Document, Snapshot, in_slices
from meant.lsp.documents.marks import Marks
from meant.lsp.documents.text import Text
from meant.lsp.features.deep_reading import DeepReading
from meant.lsp.server import MeantServer
from meant.project import TooLargeError
from meant.prose import UnreadableError

Json = dict[str, Any]

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 1.5
"""After this long without a key, what was held back is shown, unless a word is half typed."""
_SLICE_CHARACTERS = 4_000
"""Larger slices are little faster, and take a megabyte more for every thousand."""
_SEVERITIES = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.INFORMATION: 3, Severity.HINT: 4}
_THREAD = ThreadPoolExecutor(1, "check")


class Diagnostics:
    """Looks after one document, from opening to closing."""

    def __init__(self, server: MeantServer, document: Document) -> None:
        self._server, self._document = server, document
        self._deep_reading = DeepReading(server, document)
        self._published: tuple[int, list[Json]] | None = None
        self._pause: asyncio.Task[None] | None = None

    async def follow(self) -> None:
        document = self._document
        while await document.is_outdated.wait() and document.is_open:
            document.is_outdated.clear()
            text = document.text
            try:
                await self._check(text)
            except (TooLargeError, UnreadableError) as error:
                name = document.path.name if document.path else document.uri
                self._server.warn_once(f"{name} is not checked: {str(error).rstrip('.')}.")
                self._publish(text)
            except Exception:
                log.exception("A document could not be checked.")
                self._publish(text)
        self._deep_reading.wake()

    async def _check(self, text: Text) -> None:
        snapshot = await self._document.snapshot()
        if snapshot is None:
            self._publish(text)
            return
        await self._prepare(snapshot)
        if self._is_current(text):
            found = await self._server.pace.run(_THREAD, _find, snapshot, replace(self._document))
            self._publish(text, snapshot, *found)

    async def _prepare(self, snapshot: Snapshot) -> None:
        """Much new text is taken in slices, between which other documents get their turn."""
        document, checker = self._document, snapshot.setup.checker
        new = snapshot.prose
        if document.checked and document.checked.setup.checker is checker:
            edit = document.unchecked
            new = snapshot.around((edit.start, edit.new_end) if edit else (0, 0))
        # The check itself takes the last.
        for passages in list(in_slices(new.passages, _SLICE_CHARACTERS))[:-1]:
            if document.is_open:
                await self._server.pace.run(_THREAD, checker.prepare, passages)

    def _publish(
        self,
        text: Text,
        snapshot: Snapshot | None = None,
        unreviewed: Sequence[Finding] = (),
        marks: Marks | None = None,
    ) -> None:
        if not self._is_current(text):
            return
        document = self._document
        document.checked, document.unchecked = snapshot, None
        document.unreviewed, document.marks = unreviewed, marks or Marks()
        document.is_checked.set()
        diagnostics = as_json(document.marks.shown, text)
        if self._published != (document.version, diagnostics):
            self._published = document.version, diagnostics
            params = {"uri": document.uri, "version": document.version, "diagnostics": diagnostics}
            self._server.protocol.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
        self._deep_reading.wake()
        if self._pause:
            self._pause.cancel()
        if document.is_typing:
            self._pause = asyncio.create_task(self._end_typing(text))

    async def _end_typing(self, text: Text) -> None:
        document = self._document
        await asyncio.sleep(self._server.pace.seconds_to_pause(_PAUSE_SECONDS))
        is_holding_back = document.marks.shown != document.marks.found
        if is_holding_back and await self._server.predictions.is_half_typed(document):
            return
        if is_holding_back and self._is_current(text):
            document.is_typing = False
            document.is_outdated.set()

    def _is_current(self, text: Text) -> bool:
        return self._document.is_open and self._document.text is text


def _find(snapshot: Snapshot, document: Document) -> tuple[Sequence[Finding], Marks]:
    """Runs in a thread, on a copy of the document."""
    (_, project, checker), prose, path = snapshot.setup, snapshot.prose, document.path
    is_as_before = document.checked and document.checked.setup == snapshot.setup
    earlier, edit = document.marks if is_as_before else Marks(), document.unchecked
    # Asked first, since a passage whose deep reading ends during the check may have missed it.
    awaited = checker.unread(snapshot.around(*earlier.edited(edit)))

    unreviewed = checker.check(prose, project.preferences)
    findings, old = project.split_by_baseline(project.review(unreviewed, prose, path), prose, path)
    hints = (replace(finding, severity=Severity.HINT, certain=False) for finding in old)
    findings = sorted([*findings, *hints], key=attrgetter("start"))

    typing_at = document.cursor if document.is_typing else None
    return unreviewed, earlier.updated(findings, awaited, prose.source, edit, typing_at)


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
