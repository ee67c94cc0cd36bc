"""The two lists that Meant itself adds to: words, and ignored findings."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

from meant.project import files
from meant.project.decoding import Decoded
from meant.project.root import IGNORED_FILE, WORDS_FILE

T = TypeVar("T")
Scope = Literal["project", "user"]

_USERS_NAMES = {WORDS_FILE: "words.txt", IGNORED_FILE: "ignored.txt"}


def path_of(name: str, scope: Scope, root: Path | None) -> Path:
    if scope == "user":
        return files.user_folder() / _USERS_NAMES[name]
    if root is None:
        raise ValueError("This document is in no project. Save it, or open a folder.")
    return root / name


def load(
    name: str, parser: Callable[[str], T], root: Path | None, sources: files.Sources
) -> dict[Scope, T]:
    scopes: list[Scope] = ["project", "user"] if root else ["user"]
    lists = {scope: sources.parse_list(path_of(name, scope, root), parser) for scope in scopes}
    return {scope: parsed for scope, parsed in lists.items() if parsed is not None}


def add(path: Path, lines: Sequence[str], scope: Scope) -> int:
    """How many were new. The file keeps its encoding and line ends, and is never rewritten.

    One appending write is whole or absent, so neither a second writer nor a killed one can lose
    a line.
    """
    with _changing(path, scope) as old:
        present = set(old.text.splitlines())
        if not (new := [line for line in dict.fromkeys(lines) if line not in present]):
            return 0
        line_end = match[0] if (match := files.LINE_END.search(old.text)) else "\n"
        opening = line_end if old.text and old.text[-1] not in "\r\n" else ""
        try:
            data = (opening + line_end.join(new) + line_end).encode(old.encoding)
        except UnicodeEncodeError:
            raise ValueError(f"{old.encoding} lacks these letters; save it as UTF-8") from None
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        return len(new)


def remove(path: Path, without: Callable[[str], str], scope: Scope) -> None:
    """Puts each line through `without`, and leaves no empty file behind."""
    with _changing(path, scope) as old:
        kept = "".join(map(without, old.text.splitlines(keepends=True)))
        if kept == old.text:
            return
        if kept or path.is_symlink():
            files.write_whole(path.resolve(), old.encode(kept))
        else:
            path.unlink()


@contextmanager
def _changing(path: Path, scope: Scope) -> Iterator[Decoded]:
    """Raises ValueError, with a message for the writer."""
    try:
        if scope == "project":
            files.refuse_link(path)
        yield files.read(path) if path.exists() else Decoded("", "utf-8", b"")
    except (OSError, ValueError) as error:
        raise ValueError(f"{path} was not changed: {files.reason(error)}.") from None
