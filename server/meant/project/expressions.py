"""A project's regular expressions, run so that none can hang the checker."""

import re
import time
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from meant.prose import TooComplexError

_SECONDS = 1
_SECONDS_PER_CHARACTER = 1e-5
_NOT_LINEAR = re.compile(r"\(\?<?[=!]|\\[1-9]")


def fault_in_expression(expression: str) -> str | None:
    import re2

    try:
        compiled(expression)
    except UnicodeError:
        return "it is not valid Unicode"
    except re2.error as error:
        if _NOT_LINEAR.search(expression):
            return "look-arounds and back-references are not supported"
        return str(error.args[0].decode(errors="replace").partition(": ")[0])
    return None


def matches(expressions: tuple[str, ...], source: str) -> Iterator[tuple[int, int]]:
    """Raises TooComplexError. Each search is linear, but each may read on to the text's end."""
    # `$` and `\n` match whatever the file's line ends.
    text = source.replace("\r\n", "\n").replace("\r", "\n")
    shortened = [end.start() - number for number, end in enumerate(re.finditer("\r\n", source))]
    deadline = time.thread_time() + _SECONDS + _SECONDS_PER_CHARACTER * len(text)
    for expression in expressions:
        for match in compiled(expression).finditer(text):
            if time.thread_time() > deadline:
                raise TooComplexError(f"{expression!r} in ignore-patterns takes too long")
            start, end = (offset + bisect_left(shortened, offset) for offset in match.span())
            if start < end:
                yield start, end


@lru_cache(maxsize=256)
def compiled(expression: str) -> Any:
    """RE2 never backtracks, and bounds its own memory."""
    import re2

    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    return re2.compile(f"(?m){expression}", options)
