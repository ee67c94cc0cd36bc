"""Which files the index reads. A root may hold any number, so every step is bounded."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from meant.project import git
from meant.project.globs import excluder
from meant.project.walk import is_the_projects_own, walk
from meant.prose import format_for

MOST_FOLDERS = 2_000
MOST_PATHS = 10_000
MOST_FILES = 4_000
MOST_BYTES = 20_000_000
BYTES_PER_FILE = 500_000

_LIST_OF_NAMES = re.compile(
    r"""(package|composer|deno|codemeta)\.json | (pyproject|cargo|project|typst)\.toml
    | (pubspec|environment|chart)\.ya?ml | requirements.*\.(txt|in) | setup\.cfg | pipfile
    | go\.mod | gemfile | pom\.xml | description | citation\.cff | (authors|contributors)(\.\w+)?
    | .*\.(bib|gemspec|cabal|opam|csproj|podspec)""",
    re.VERBOSE | re.IGNORECASE,
)


class Sort(IntEnum):
    """In the order in which they are read."""

    NAMES = 1
    """Manifests and bibliographies."""
    PROSE = 2
    CODE = 3


class ChosenFile(NamedTuple):
    name: str
    sort: Sort
    stamp: str


class Chosen(NamedTuple):
    files: list[ChosenFile]
    paths: list[str]
    """Also of the files that are not read."""


def choose(root: Path, exclude: tuple[str, ...]) -> Chosen:
    """Past a bound, those nearest to the root count."""
    if _holds_many_projects(root):
        return Chosen([], [])
    is_excluded = excluder(exclude)
    statuses = dict(islice(_listed(root, is_excluded), MOST_PATHS))
    wanted = [
        (sort, name.count("/"), name)
        for name in statuses
        if (sort := _sort_of(name)) and (sort is Sort.NAMES or not is_excluded(name))
    ]
    files, room = [], MOST_BYTES
    for sort, _, name in sorted(wanted)[:MOST_FILES]:
        with suppress(OSError):
            status = statuses[name] or os.lstat(f"{root}/{name}")
            if (room := room - min(status.st_size, BYTES_PER_FILE)) < 0:
                break
            if stat.S_ISREG(status.st_mode):
                stamp = f"{status.st_mtime_ns:x} {status.st_ctime_ns:x} {status.st_size:x}"
                files.append(ChosenFile(name, sort, stamp))
    return Chosen(files, list(statuses))


def _holds_many_projects(root: Path) -> bool:
    """A loose file in such a place has nothing to do with what lies below it."""
    temporary = (os.environ.get(name) for name in ("TMPDIR", "TEMP"))
    return Path.home().is_relative_to(root) or root in map(Path, filter(None, ("/tmp", *temporary)))


def _listed(
    root: Path, is_excluded: Callable[[str], bool]
) -> Iterator[tuple[str, os.stat_result | None]]:
    folders, start = count(), len(str(root)) + 1

    def skips(folder: Path) -> bool:
        return is_excluded(f"{folder.as_posix()[start:]}/") or next(folders) > MOST_FOLDERS

    # To list the untracked files of a large repository, git would have to search all of it.
    if len(tracked := _tracked(root)) <= MOST_PATHS:
        return walk(root, skips)
    names = map(os.fsdecode, sorted(tracked, key=lambda name: name.count(b"/")))
    return ((name, None) for name in names if is_the_projects_own(name))


def _tracked(root: Path) -> list[bytes]:
    with suppress(git.GitError):
        return git.run(root, "ls-files", "-z").split(b"\0")[:-1] if git.top(root) else []
    return []


def _sort_of(name: str) -> Sort | None:
    last = name.rpartition("/")[2]
    if _LIST_OF_NAMES.fullmatch(last):
        return Sort.NAMES
    _, dot, suffix = last.rpartition(".")
    return _sort_by_format(f"any.{suffix}" if dot else last)


@lru_cache(maxsize=256)
def _sort_by_format(name: str) -> Sort | None:
    if (format := format_for(None, name)) is None:
        return None
    return Sort.CODE if format.is_source_code else Sort.PROSE
