"""Timing whole processes, on files from the evaluation's test set."""

import os
import resource
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

MEANT = (sys.executable, "-m", "meant")


class Sample(NamedTuple):
    text: str
    language: str
    suffix: str


class Seconds(NamedTuple):
    clock: float
    cpu: float


def test_set(data: Path) -> list[Sample]:
    scoring = runpy.run_path(str(data / "score.py"))
    return [
        Sample(row["text"], row["language"], scoring["SUFFIX"][row["language"]])
        for row in scoring["load"](data / "test")
    ]


def count_words(samples: Sequence[Sample]) -> int:
    return sum(len(sample.text.split()) for sample in samples)


@contextmanager
def stopwatch(laps: list[Seconds]) -> Iterator[None]:
    """The CPU seconds are those of the child processes that end meanwhile, and of theirs."""

    def now() -> Seconds:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return Seconds(time.perf_counter(), usage.ru_utime + usage.ru_stime)

    start = now()
    yield
    end = now()
    laps.append(Seconds(end.clock - start.clock, end.cpu - start.cpu))


def median(laps: Sequence[Seconds]) -> Seconds:
    return Seconds(*map(statistics.median, zip(*laps, strict=True)))


def timed(run: Callable[[], object], times: int, before: Callable[[], object] = str) -> Seconds:
    laps: list[Seconds] = []
    for _ in range(times):
        before()
        with stopwatch(laps):
            run()
    return median(laps)


@dataclass(frozen=True)
class Workspace:
    """A git repository, with a home folder of its own."""

    root: Path
    home: Path

    @property
    def environment(self) -> dict[str, str]:
        folders = {"HOME": "", "XDG_CONFIG_HOME": "config", "XDG_CACHE_HOME": "cache"}
        return os.environ | {name: str(self.home / folder) for name, folder in folders.items()}

    def run(self, *command: str) -> str:
        done = subprocess.run(
            command, cwd=self.root, env=self.environment, capture_output=True, text=True
        )
        if done.returncode not in (0, 1) or "Traceback" in done.stderr:
            sys.exit(done.stderr)
        return done.stdout

    def time(self, *arguments: str, cold: bool = False, times: int = 3) -> Seconds:
        """The median. A warm run counts on an earlier run to have filled the cache."""
        empty_cache = self._empty_cache if cold else str
        return timed(lambda: self.run(*MEANT, *arguments), times, empty_cache)

    def _empty_cache(self) -> None:
        shutil.rmtree(self.home / "cache", ignore_errors=True)


def in_folders(samples: Sequence[Sample]) -> dict[str, str]:
    return {f"{n // 20}/{n}{sample.suffix}": sample.text for n, sample in enumerate(samples)}


@contextmanager
def workspace(files: Mapping[str, str]) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as root, tempfile.TemporaryDirectory() as home:
        made = Workspace(Path(root), Path(home))
        for name, text in files.items():
            (made.root / name).parent.mkdir(exist_ok=True)
            (made.root / name).write_bytes(text.encode())
        made.run("git", "init")
        made.run("git", "add", ".")
        made.run("git", "-c", "user.name=x", "-c", "user.email=x", "commit", "--message=Start")
        yield made
