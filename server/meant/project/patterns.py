"""The patterns that a project writes: globs for paths, and regular expressions for text."""

import re
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from meant.prose import TooComplexError

_SECONDS = 1
_SECONDS_PER_CHARACTER = 1e-5
_MOST_BRACES = 4
_MOST_EXPANSIONS = 100
_BRACE = re.compile(r"(?<!\$)\{([^{}]*)\}")
_NOT_LINEAR = re.compile(r"\(\?<?[=!]|\\[1-9]")


@lru_cache(maxsize=256)
def path_matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """For a file's name from the root. Unlike in git, `!` can take back part of a folder."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(map(plain_glob, globs)).match_file


def plain_glob(glob: str) -> str:
    return glob.replace("\\", "/").removeprefix("./")


def expand_braces(glob: str) -> list[str]:
    """`*.{a,b}` is `*.a` and `*.b`."""
    globs = [glob]
    for _ in range(_MOST_BRACES):
        globs = [each for glob in globs for each in _expand_one_brace(glob)][:_MOST_EXPANSIONS]
    return list(dict.fromkeys(globs))


def _expand_one_brace(glob: str) -> list[str]:
    if not (brace := _BRACE.search(glob)):
        return [glob]
    return [glob[: brace.start()] + part + glob[brace.end() :] for part in brace[1].split(",")]


def is_glob(text: str) -> bool:
    try:
        path_matcher((text,))
    except (ValueError, re.error):
        return False
    return True


def fault_in_expression(expression: str) -> str | None:
    import re2

    try:
        _compiled(expression)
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
        for match in _compiled(expression).finditer(text):
            if time.thread_time() > deadline:
                raise TooComplexError(f"{expression!r} in ignore-patterns takes too long")
            start, end = (offset + bisect_left(shortened, offset) for offset in match.span())
            if start < end:
                yield start, end


@lru_cache(maxsize=256)
def _compiled(expression: str) -> Any:
    """RE2 never backtracks, and bounds its own memory."""
    import re2

    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    return re2.compile(f"(?m){expression}", options)
