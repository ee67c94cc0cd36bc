"""Patterns for paths, as `.gitignore` writes them. Names have forward slashes."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from meant.project.expressions import compiled

_STARS_THAT_MAY_BACKTRACK = 3
_MOST_BRACES = 4
_MOST_EXPANSIONS = 100
_BRACE = re.compile(r"(?<!\$)\{([^{}]*)\}")


@dataclass(frozen=True, slots=True)
class Glob:
    search: Callable[[str], object]
    is_negated: bool
    is_for_folders: bool


def parse(lines: Iterable[str]) -> list[Glob]:
    """Like git, this passes over a pattern that is wrong."""
    return list(filter(None, map(_parse, lines)))


def verdict(globs: Sequence[Glob], name: str, is_folder: bool) -> bool | None:
    """By the last that matches the path itself, whatever its folders match."""
    ended = f"{name}/\0"
    for glob in reversed(globs):
        if (is_folder or not glob.is_for_folders) and glob.search(ended):
            return not glob.is_negated
    return None


def is_glob(setting: str) -> bool:
    return not setting or setting.startswith("#") or bool(_of_settings([setting]))


@lru_cache(maxsize=16)
def excluder(settings: tuple[str, ...]) -> Callable[[str], bool]:
    """A folder's name ends in a slash. As in git, nothing is taken back from an excluded folder."""
    globs = _of_settings(settings)

    @lru_cache(maxsize=1024)
    def excludes_folder(name: str) -> bool:
        return any(verdict(globs, folder, True) for folder in _downwards(name))

    def excludes(name: str) -> bool:
        folder, _, file = name.rpartition("/")
        return bool((folder and excludes_folder(folder)) or (file and verdict(globs, name, False)))

    return excludes


@lru_cache(maxsize=1024)
def selects(settings: tuple[str, ...], name: str) -> bool:
    """By the last that matches the file or one of its folders."""
    for glob in reversed(_of_settings(settings)):
        if any(verdict([glob], path, path != name) is not None for path in _downwards(name)):
            return not glob.is_negated
    return False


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


def _downwards(name: str) -> Iterable[str]:
    return accumulate(name.split("/"), "{}/{}".format)


def _of_settings(settings: Iterable[str]) -> list[Glob]:
    return parse(each.replace("\\", "/").removeprefix("./") for each in settings)


@lru_cache(maxsize=1024)
def _parse(line: str) -> Glob | None:
    import re2
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    written = re.sub(r"(?<![\\ ]) +$", "", line).removeprefix("!")
    stem = written.removesuffix("/")
    if not stem or line.startswith("#"):
        return None
    start = "" if stem.startswith("/") else "/" if "/" in stem else "**/"
    # pathspec would also match all that is in a folder. The NUL marks the end of the path.
    end = "/*/\0" if stem.endswith("/**") else "/\0"
    try:
        if not (regex := GitIgnoreSpecPattern(start + stem + end).regex):
            return None
        is_slow = stem.replace("**/", "*").count("*") > _STARS_THAT_MAY_BACKTRACK
        search = _linear_search(regex.pattern) if is_slow else regex.search
    except (ValueError, re.error, re2.error):
        return None
    return Glob(search, line.startswith("!"), stem != written)


def _linear_search(expression: str) -> Callable[[str], object]:
    search = compiled(expression).search
    return lambda name: search(name.encode(errors="replace"))
