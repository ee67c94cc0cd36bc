"""An open document. It changes only on the event loop; threads get frozen snapshots of it."""

import asyncio
from bisect import bisect_left
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types

from meant.check.finding import Finding
from meant.lsp.marks import Marks, carried
from meant.lsp.text import Edit, Text
from meant.project import Project
from meant.prose import Format, Prose

# Some editors send a burst of keys as one change. Anything longer was pasted.
_LONGEST_BURST = 40


@dataclass(frozen=True, slots=True)
class Snapshot:
    text: Text
    project: Project
    prose: Prose


@dataclass(eq=False)
class Document:
    uri: str
    path: Path | None
    format: Format | None
    version: int
    text: Text
    reading: asyncio.Task[Snapshot | None] | None = None
    """Of the current text, once anyone has asked for it."""
    checked: Snapshot | None = None
    marks: Marks = field(default_factory=Marks)
    """What the editor shows, as offsets into `checked`."""
    unchecked: Edit | None = None
    """All that has changed since `checked`."""
    cursor: int = 0
    """The protocol does not tell us, so this is where the last edit ended."""
    is_typing: bool = False

    def change(self, change: types.TextDocumentContentChangeEvent) -> None:
        old = self.text.source
        start, end = 0, len(old)
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(map(self.text.offset, (change.range.start, change.range.end)))
        self.text = self.text.replace(start, end, change.text)
        edit = _narrowed(start, old[start:end], change.text)
        self.unchecked = self.unchecked.then(edit) if self.unchecked else edit
        self.reading = None
        self.cursor = edit.new_end
        removed, added = edit.old_end - edit.start, edit.new_end - edit.start
        self.is_typing = added <= (1 if removed else _LONGEST_BURST)

    def shown(self) -> list[tuple[Finding, Finding]]:
        """Each mark as it was found in `checked`, and as it lies in the current text."""
        source = self.text.source
        pairs = ((mark, carried(mark, self.unchecked, source)) for mark in self.marks.shown)
        return [(then, now) for then, now in pairs if now]


def _narrowed(start: int, old: str, new: str) -> Edit:
    """What really changed, when an editor sends a whole line or document for one key."""
    is_word_for_word = old.isalpha() and new.isalpha() and not new.startswith(old)
    if is_word_for_word:
        return Edit(start, start + len(old), start + len(new))
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    return Edit(start + head, start + len(old) - tail, start + len(new) - tail)


def _common_length(first: str, second: str) -> int:
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])
