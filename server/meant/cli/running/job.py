"""Checking some files of one project, which is all that a worker process does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from meant.cli.inputs.opened import UNREADABLE, Opened, SkippedError
from meant.cli.inputs.search import Input
from meant.cli.output.places import Place, locate
from meant.cli.running.models import fault_in_meant
from meant.cli.running.proofreader import Proofreader
from meant.cli.terminal import CommandError
from meant.project.baseline import Entry
from meant.project.files import reason


@dataclass
class Outcome:
    places: list[Place] = field(default_factory=list)
    output: list[bytes] = field(default_factory=list)
    """The lines of a patch, or standard input with its fixes."""
    entries: dict[Path, list[Entry]] = field(default_factory=dict)
    checked: int = 0
    skipped: int = 0
    fixes: int = 0
    in_baseline: int = 0
    models: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


Task = Callable[[Proofreader, Opened, Outcome], None]
"""What a command does with each file, once the models have read it."""


def report(proofreader: Proofreader, opened: Opened, outcome: Outcome) -> None:
    findings, in_baseline = proofreader.findings(opened)
    outcome.places += locate(opened, findings)
    outcome.in_baseline += in_baseline


@dataclass(frozen=True)
class Job:
    inputs: Sequence[Input]
    size: int
    threads: int

    def run(
        self, task: Task, proofreader: Proofreader, advance: Callable[[float], object]
    ) -> Outcome:
        """`advance` is told of the bytes done, a part at a time."""
        outcome, models, files = Outcome(), proofreader.models, []
        checker = models.checker
        for input in self.inputs:
            with _sparing_the_others(input, outcome):
                try:
                    files.append(Opened.read(input, proofreader.project))
                except UNREADABLE as error:
                    outcome.faults.append(f"{input.name}: {reason(error)}")

        def keep_up(share: float) -> None:
            checker.cache.flush()
            advance(share * self.size)

        # A file that breaks this will break its own check too, and be named there.
        with suppress(Exception):
            if checker.reader:
                unread = [passage for each in files for passage in checker.unread(each.prose)]
                models.read(unread, self.threads, keep_up)
            else:
                checker.prepare([passage for each in files for passage in each.prose.passages])
                advance(self.size)
        for opened in files:
            with _sparing_the_others(opened.input, outcome):
                task(proofreader, opened, outcome)
                outcome.checked += 1
        checker.cache.flush()
        outcome.models = models.names()
        outcome.notes += models.notes
        outcome.faults += models.faults
        models.faults.clear()
        return outcome


@contextmanager
def _sparing_the_others(input: Input, outcome: Outcome) -> Iterator[None]:
    try:
        yield
    except SkippedError as why:
        outcome.skipped += 1
        if input.is_named or why.is_surprise:
            outcome.notes.append(f"{input.name}: skipped, as {why}")
    except CommandError:
        raise
    except Exception as error:
        outcome.faults.append(f"{input.name}: {fault_in_meant(error)}")
