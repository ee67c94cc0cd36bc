"""Speaking to a person: safe text, colour, messages and progress."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

# Control characters, and those that reverse the direction of text or cannot be encoded.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34}


class CommandError(Exception):
    """Ends the command with this message and exit status 2."""


def printable(text: str) -> str:
    """Text from a file or its name, as one line that cannot steer the terminal."""
    return _UNSAFE.sub("\ufffd", text)


def paint(text: str, style: str) -> str:
    """Text in a colour, if standard output is a terminal that wants one."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def tell(message: str) -> None:
    sys.stdout.flush()
    print("meant:", printable(message), file=sys.stderr)


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for name, value in facts.items():
        print(paint(printable(name).ljust(width), "bold"), "", printable(value))


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@contextmanager
def byte_progress(label: str, total: int) -> Iterator["tqdm[NoReturn]"]:
    """A bar that appears after a second, and only on a terminal."""
    from tqdm import tqdm

    with tqdm(
        desc=label, total=total, unit="B", unit_scale=True, delay=1, leave=False, disable=None
    ) as bar:
        yield bar
