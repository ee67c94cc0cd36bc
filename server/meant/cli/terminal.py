"""Speaking to a person: safe text, colour, messages and progress."""

import os
import re
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

# Control characters, and those that reverse the direction of text or cannot be encoded.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# What GitHub Actions and Azure Pipelines take for a command when a step prints it.
_CI_COMMAND = re.compile(r"(^\s*):(?=:)|#(?=#(?:vso)?\[)")
_BAR = "{l_bar}{bar}|"
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34}


class CommandError(Exception):
    """Ends the command with this message and exit status 2."""


def printable(text: str) -> str:
    """Text from a file or its name, as one line that cannot steer the terminal."""
    return _UNSAFE.sub("\ufffd", text)


def inert(line: str) -> str:
    """A line that cannot steer a CI service. A character that looks the same breaks the command."""
    return _CI_COMMAND.sub(lambda match: "♯" if match[1] is None else f"{match[1]}∶", line)


def paint(text: str, style: str) -> str:
    """Text in a colour, if standard output is a terminal that wants one."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def tell(message: str) -> None:
    sys.stdout.flush()
    print("meant:", inert(printable(message)), file=sys.stderr)


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for name, value in facts.items():
        print(paint(printable(name).ljust(width), "bold"), "", printable(value))


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


class Progress(AbstractContextManager["Progress"]):
    """A bar that appears after a second, and only on a terminal."""

    def __init__(self, label: str, total: int) -> None:
        self._label, self._total, self._done = label, total, 0.0
        self._due = time.monotonic() + 1
        self._bar: tqdm[NoReturn] | None = None

    def advance(self, size: float) -> None:
        self._done += size
        if self._bar is not None:
            self._bar.update(size)
            self._bar.refresh()
        elif time.monotonic() > self._due and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(
                desc=self._label,
                total=self._total,
                initial=self._done,
                bar_format=_BAR,
                leave=False,
            )

    @contextmanager
    def hidden(self) -> Iterator[None]:
        with nullcontext() if self._bar is None else self._bar.external_write_mode(nolock=True):
            yield
            sys.stdout.flush()

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
