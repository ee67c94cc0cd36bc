"""An open document. It changes only on the event loop; threads get frozen snapshots of it."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Coroutine, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types

from meant.check.checker import Checker
from meant.check.finding import Finding
from meant.lsp.documents.marks import Marks, Span, carried_near
from meant.lsp.documents.text import SourceEdit, Text
from meant.project import Project
from meant.prose import Format, Passage, Prose

# Some editors send a burst of keys as one change. Anything longer was pasted.
_LONGEST_BURST = 40


class Setup(NamedTuple):
    """What a document is checked with."""

    format: Format
    project: Project
    checker: Checker


@dataclass(frozen=True, slots=True)
class Snapshot:
    text: Text
    setup: Setup
    prose: Prose

    def around(self, *spans: Span) -> Prose:
        """The prose, with only the passages that touch these spans."""
        passages, numbers = self.prose.passages, set[int]()
        for start, end in spans:
            first = bisect_left(passages, start - 1, key=attrgetter("end"))
            numbers.update(range(first, bisect_right(passages, end + 1, key=attrgetter("start"))))
        return replace(self.prose, passages=tuple(passages[n] for n in sorted(numbers)))


@dataclass(eq=False)
class Document:
    uri: str
    path: Path | None
    format: Format | None
    version: int
    text: Text
    is_open: bool = True
    is_outdated: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when its findings may have changed."""
    is_checked: asyncio.Event = field(default_factory=asyncio.Event)
    """Set while `checked` is of the current text."""
    checked: Snapshot | None = None
    unreviewed: Sequence[Finding] = ()
    """All that the checker found in `checked`, before the project had its say."""
    marks: Marks = field(default_factory=Marks)
    """What the editor shows, as offsets into `checked`."""
    unchecked: SourceEdit | None = None
    """All that has changed since `checked`."""
    cursor: int = 0
    """The protocol does not tell us, so this is where the last edit ended."""
    is_typing: bool = False
    is_writing: bool = False
    """Whether the keys at the cursor have added text, and not only removed it."""
    setup: asyncio.Task[Setup | None] | None = None
    _snapshot: asyncio.Task[Snapshot | None] | None = None

    def change(self, change: types.TextDocumentContentChangeEvent) -> None:
        old = self.text.source
        start, end = 0, len(old)
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(map(self.text.offset, (change.range.start, change.range.end)))
        self.text = self.text.replace(start, end, change.text)
        edit = _narrowed(start, old[start:end], change.text)
        self.unchecked = self.unchecked.then(edit) if self.unchecked else edit
        removed, added = edit.old_end - edit.start, edit.new_end - edit.start
        self.is_typing = added <= (1 if removed else _LONGEST_BURST)
        self.is_writing = not removed or (self.is_writing and edit.old_end == self.cursor)
        self.cursor = edit.new_end
        self._snapshot = None
        self.is_checked.clear()

    def set_up(self, setup: Coroutine[Any, Any, Setup | None]) -> None:
        self.setup, self._snapshot = asyncio.create_task(setup), None
        self.is_outdated.set()

    def close(self) -> None:
        self.is_open = False
        self.is_outdated.set()
        self.is_checked.set()

    async def snapshot(self) -> Snapshot | None:
        """Of the current text; None if it is not to be checked. Raises what `Project.read` does."""
        self._snapshot = self._snapshot or asyncio.create_task(self._read(self.text))
        # Others wait for the same one, so one cancelled request must not end it.
        return await asyncio.shield(self._snapshot)

    def marked(self, findings: Sequence[Finding], span: Span) -> list[tuple[Finding, Finding]]:
        """Those that touch the span: each as it lay in `checked`, and as it lies now."""
        pairs = carried_near(findings, span, self.unchecked, self.text.source)
        return [(then, now) for then, now in pairs if now.start <= span[1] and span[0] <= now.end]

    async def _read(self, text: Text) -> Snapshot | None:
        setup = await self.setup if self.setup else None
        if setup is None:
            return None
        prose = await asyncio.to_thread(setup.project.read, text.source, setup.format, self.path)
        return Snapshot(text, setup, prose)


def in_slices(passages: Sequence[Passage], characters: int) -> Iterator[Sequence[Passage]]:
    start = size = 0
    for index, passage in enumerate(passages, 1):
        size += len(passage.text)
        if size >= characters or index == len(passages):
            yield passages[start:index]
            start, size = index, 0


def _narrowed(start: int, old: str, new: str) -> SourceEdit:
    """What really changed, when an editor sends a whole line or document for one key."""
    is_word_for_word = old.isalpha() and new.isalpha() and not new.startswith(old)
    if is_word_for_word:
        return SourceEdit(start, start + len(old), start + len(new))
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    return SourceEdit(start + head, start + len(old) - tail, start + len(new) - tail)


def _common_length(first: str, second: str) -> int:
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])
