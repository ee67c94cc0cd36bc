"""Each command, at the usual size and at ten times it."""

import re
import statistics
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import pexpect

from bench.speed.processes import (
    MEANT,
    Sample,
    Seconds,
    Workspace,
    count_words,
    in_folders,
    stopwatch,
    test_set,
    workspace,
)
from meant.prose import PLACEHOLDER, format_for, read

# This does what the default does, but cannot fall back to less work.
DEEP = ("--deep", "on")
FAST = ("--deep", "off")
_KEYS = 10
_TYPO = "recieve"

Row = tuple[str, str]
"""The size of the input, and the time."""


def main(data: Path) -> None:
    samples = test_set(data)
    # By length, so that every tenth file makes about a tenth of the words.
    tenth = sorted(samples, key=lambda sample: len(sample.text))[::-1][4::10]
    usual, tenfold = _measure(tenth, 1), _measure(samples, 10)
    print("Seconds on the clock, with CPU seconds in brackets. One run with an empty cache;")
    print("otherwise the cache is warm, and the figure is the median of three.\n")
    print("| | usual size | seconds | ten times it | seconds |")
    print("|---|---|---|---|---|")
    for name in usual:
        print(f"| {name} | {' | '.join([*usual[name], *tenfold[name]])} |")


def _measure(samples: Sequence[Sample], scale: int) -> dict[str, Row]:
    paragraphs = _paragraphs(samples)
    return {
        **_on_a_project(samples),
        **_on_one_file("\n\n".join(paragraphs)),
        **_on_one_change(list(islice(cycle(samples), 200 * scale))),
        **_on_a_text(" ".join(" ".join(paragraphs).split()[: 20 * scale])),
    }


def _on_a_project(samples: Sequence[Sample]) -> dict[str, Row]:
    with workspace(in_folders(samples)) as project:
        times = {
            "`check --deep off`, empty cache": _shown(
                project.time("check", *FAST, cold=True, times=1)
            ),
            "`check`, empty cache": _shown(project.time("check", *DEEP, cold=True, times=1)),
            "`check`": _shown(project.time("check", *DEEP)),
            "`check --diff`": _shown(project.time("check", "--diff", *DEEP)),
            "`words`": _shown(project.time("words", *DEEP)),
            **_review(project),
            "`check --write-baseline`": _shown(project.time("check", "--write-baseline", *DEEP)),
            "`check` with that baseline": _shown(project.time("check", *DEEP)),
        }
    size = f"{count_words(samples):,} words in {len(samples):,} files"
    return {name: (size, shown) for name, shown in times.items()}


def _review(project: Workspace) -> dict[str, str]:
    """One run, in a pseudo-terminal. Each key takes a fix, and ends when the screen is redrawn."""
    environment = project.environment | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    whole: list[Seconds] = []
    keys = []
    with stopwatch(whole):
        start = time.perf_counter()
        arguments = [*MEANT[1:], "review", *DEEP]
        terminal = pexpect.spawn(MEANT[0], arguments, cwd=project.root, env=environment, timeout=99)
        terminal.delaybeforesend = None
        drawn = re.compile(rb"\x1b\[\?7h")  # Every redraw ends by turning line wrap back on.
        terminal.expect_exact("quit")
        terminal.expect(drawn)
        first = time.perf_counter() - start
        for _ in range(_KEYS):
            start = time.perf_counter()
            terminal.send("y")
            terminal.expect(drawn)
            keys.append(time.perf_counter() - start)
        terminal.send("q")
        terminal.expect(pexpect.EOF)
        terminal.wait()
    if not project.run("git", "diff", "--name-only"):
        raise SystemExit("The review fixed nothing.")
    project.run("git", "checkout", ".")
    return {
        f"`review`, to the first finding (CPU: with {_KEYS} fixes)": _shown(
            Seconds(first, whole[0].cpu)
        ),
        "`review`, from a fix to the next finding": f"{statistics.median(keys):.3f}",
    }


def _on_one_file(text: str) -> dict[str, Row]:
    with workspace({"book.md": text}) as project:
        seconds = {
            "one file, `--deep off`, empty cache": project.time("check", *FAST, cold=True, times=1),
            "one file, empty cache": project.time("check", *DEEP, cold=True, times=1),
            "one file": project.time("check", *DEEP),
        }
    return {name: (f"{len(text.split()):,} words", _shown(it)) for name, it in seconds.items()}


def _on_one_change(samples: Sequence[Sample]) -> dict[str, Row]:
    files = in_folders(samples)
    changed = sorted(files, key=lambda name: len(files[name]))[len(files) // 2]
    with workspace(files) as project:
        (project.root / changed).write_text(f"We did not {_TYPO} it.\n\n{files[changed]}", "utf-8")
        if _TYPO not in project.run(*MEANT, "check", "--since", "HEAD", *DEEP):
            raise SystemExit("--since missed the change.")
        seconds = {
            "`check --since`, one line changed": project.time("check", "--since", "HEAD", *DEEP),
            "`check` on that file alone": project.time("check", changed, *DEEP),
        }
    return {name: (f"{len(files):,} files", _shown(it)) for name, it in seconds.items()}


def _on_a_text(text: str) -> dict[str, Row]:
    with workspace({}) as project:
        seconds = {
            "`explain`, empty cache": project.time(
                "explain", *DEEP, "--", text, cold=True, times=1
            ),
            "`predict`, empty cache": project.time("predict", "--", f"{text} ", cold=True, times=1),
        }
    return {name: (f"{len(text.split()):,} words", _shown(it)) for name, it in seconds.items()}


def _paragraphs(samples: Sequence[Sample]) -> list[str]:
    """Without markup, so that one sample's open fence cannot hide the next."""
    return [
        re.sub(r"[`<>]", "", passage.text).replace(PLACEHOLDER, "`x`").lstrip("~-")
        for sample in samples
        if (format := format_for(sample.language, None))
        for passage in read(sample.text, format).passages
    ]


def _shown(seconds: Seconds) -> str:
    return f"{seconds.clock:.2f} ({seconds.cpu:.2f})"
