"""The names in a project's `.bib` files."""

import os
import re
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from meant.project.decoding import plain
from meant.project.files import Sources

# A project's root may be a whole home folder, so the search is bounded.
_MAX_FOLDERS = 500
_NOT_THE_WRITERS = {"node_modules", "site-packages", "__pycache__"}
_POSSESSIVE = re.compile(r"'s?$")


def names(root: Path, sources: Sources) -> frozenset[str]:
    return frozenset().union(*(sources.parse(path, _parse) or () for path in _bib_files(root)))


def is_cited(word: str | None, names: frozenset[str]) -> bool:
    return word is not None and _POSSESSIVE.sub("", plain(word)) in names


@lru_cache(maxsize=8)
def _parse(text: str) -> frozenset[str]:
    from meant.prose import bib_names

    return bib_names(plain(text))


def _bib_files(root: Path) -> Iterator[Path]:
    """Those nearest to the root come first."""
    folders = deque([str(root)])
    for _ in range(_MAX_FOLDERS):
        if not folders:
            return
        try:
            with os.scandir(folders.popleft()) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError:
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _NOT_THE_WRITERS:
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append(entry.path)
            elif entry.name.lower().endswith(".bib"):
                yield Path(entry.path)
