"""Checking a batch of documents, which is all that a worker process does."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from meant.check.finding import Finding, Severity
from meant.cli.fixing.diff import Splice, apply, unified_diff
from meant.cli.fixing.overwrite import NotWrittenError, overwrite
from meant.cli.inputs import generated
from meant.cli.inputs.search import Input, project_at
from meant.cli.output.places import Place, locate
from meant.cli.running.models import Models
from meant.cli.terminal import CommandError
from meant.project import Decoded, decode
from meant.project.files import reason
from meant.project.settings import Settings
from meant.prose import Prose, TooComplexError
from meant_lm.model import ModelError

PASSAGES_PER_DEEP_STEP = 16


@dataclass(frozen=True)
class Job:
    """Documents of one project."""

    documents: Sequence[Input]
    root: Path
    deep: str
    fix: bool
    diff: bool

    @property
    def size(self) -> int:
        return sum(document.size for document in self.documents)


@dataclass
class Outcome:
    places: list[Place] = field(default_factory=list)
    patch: list[str] = field(default_factory=list)
    fixed_stdin: bytes | None = None
    checked: int = 0
    skipped: int = 0
    fixes: int = 0
    models: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Opened:
    document: Input
    data: bytes
    decoded: Decoded
    prose: Prose


def check_batch(batch: Job, advance: Callable[[int], object]) -> Outcome:
    """`advance` is told of the bytes done, a part at a time."""
    run = _Run(batch, advance)
    handler, log = _FaultHandler(run.outcome.faults), logging.getLogger("meant")
    log.addHandler(handler)
    try:
        return run.finish()
    finally:
        log.removeHandler(handler)


class _FaultHandler(logging.Handler):
    """The checker logs a passage that it had to pass over. A run with such a gap must not pass."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(logging.ERROR)
        self._faults = faults

    def emit(self, record: logging.LogRecord) -> None:
        self._faults.append(record.getMessage())


class _Run:
    def __init__(self, batch: Job, advance: Callable[[int], object]) -> None:
        self.batch = batch
        self.advance = advance
        self.project = project_at(batch.root)
        self.outcome = Outcome()
        settings = self.project.settings
        self.models = _models(settings.model, settings.cache, batch.deep)
        self.checker = self.models.checker

    def finish(self) -> Outcome:
        opened = [found for document in self.batch.documents if (found := self._open(document))]
        passages = [passage for each in opened for passage in each.prose.passages]
        if len(opened) > 1:
            # A document that breaks this will break its own check too, and be named there.
            with suppress(Exception):
                self.checker.prepare(passages)
        for each in opened:
            try:
                self._check(each)
            except (CommandError, ModelError) as error:
                raise CommandError(str(error)) from None
            except Exception as error:
                self._blame(each.document, error)
        self.advance(self.batch.size - sum(each.document.size for each in opened))
        self.checker.cache.flush()
        self.outcome.models = self.models.names()
        self.outcome.notes += self.models.notes
        return self.outcome

    def _open(self, document: Input) -> _Opened | None:
        try:
            if document.path and not document.is_named and _is_binary(document.path):
                self.outcome.skipped += 1
                return None
            self.project.check_size(document.size)
            data = document.path.read_bytes() if document.path else document.piped
            decoded, format = decode(data), document.format
            if document.path and generated.says_it_is_generated(
                decoded.text, format.is_source_code
            ):
                self.outcome.skipped += 1
                if document.is_named:
                    self.outcome.notes.append(f"{document.name}: skipped, as it is generated")
                return None
            return _Opened(document, data, decoded, self.project.read(decoded.text, format))
        except (OSError, ValueError, TooComplexError) as error:
            self.outcome.faults.append(f"{document.name}: {reason(error)}")
        except Exception as error:
            self._blame(document, error)
        return None

    def _check(self, opened: _Opened) -> None:
        document, prose = opened.document, opened.prose
        findings = self._findings(document, prose, document.size)
        edits = _certain_edits(findings)
        if self.batch.diff:
            self.outcome.fixes += len(edits)
            self.outcome.patch += _patch(opened, edits)
        elif self.batch.fix and (edits or not document.path):
            fixed = apply(prose.source, edits)
            if self._write(opened, fixed):
                self.outcome.fixes += len(edits)
                prose = self.project.read(fixed, document.format)
                findings = self._findings(document, prose, 0)
        self.outcome.places += locate(document.name, prose.source, findings)
        self.outcome.checked += 1

    def _findings(self, document: Input, prose: Prose, size: int) -> list[Finding]:
        unread = self.checker.unread(prose) if self.checker.reader else []
        step = size * PASSAGES_PER_DEEP_STEP // (len(unread) + PASSAGES_PER_DEEP_STEP)
        for start in range(0, len(unread), PASSAGES_PER_DEEP_STEP):
            self.models.read_deeply(unread[start : start + PASSAGES_PER_DEEP_STEP])
            self.advance(step)
            size -= step
        findings = self.checker.check(prose, self.project.preferences)
        self.advance(size)
        return self.project.review(findings, prose, document.path)

    def _write(self, opened: _Opened, fixed: str) -> bool:
        document, decoded = opened.document, opened.decoded
        try:
            if decoded.encode(decoded.text) != opened.data:
                raise NotWrittenError("saving it would change other bytes too")
            if document.path:
                overwrite(document.path, opened.data, decoded.encode(fixed))
            else:
                self.outcome.fixed_stdin = decoded.encode(fixed)
        except (OSError, UnicodeError, NotWrittenError) as error:
            self.outcome.faults.append(f"{document.name}: not fixed: {reason(error)}")
            return False
        return True

    def _blame(self, document: Input, error: Exception) -> None:
        # The error's own message may quote the text, which belongs in no log.
        self.outcome.faults.append(f"{document.name}: a fault in Meant ({type(error).__name__})")


@lru_cache(maxsize=2)
def _models(own: Path | None, use_cache: bool, deep: str) -> Models:
    """Projects that ask for the same models share them."""
    return Models(Settings(model=own, cache=use_cache), deep)


def _is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return generated.is_binary(file.read(generated.HEAD_BYTES))


def _certain_edits(findings: Sequence[Finding]) -> list[Splice]:
    edits: list[Splice] = []
    for finding in findings:
        is_wanted = finding.certain and finding.severity is not Severity.HINT
        if is_wanted and (not edits or edits[-1].end <= finding.start):
            edits.append(Splice(finding.start, finding.end, finding.fixes[0].replacement))
    return edits


def _patch(opened: _Opened, edits: Sequence[Splice]) -> Iterator[str]:
    """A patch must quote the first line as it is on disk, with its byte order mark."""
    mark = "\ufeff" if opened.decoded.bom else ""
    moved = [Splice(start + len(mark), end + len(mark), new) for start, end, new in edits]
    return unified_diff(opened.document.name, mark + opened.decoded.text, moved)
