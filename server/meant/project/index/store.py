"""The index on disk: compressed JSON that only its owner can read. Any fault only means a miss."""

import hashlib
import json
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import platformdirs

from meant.project.files import write_whole

MOST_PROJECTS = 32


class Record(NamedTuple):
    """Of one file. Words stay joined by spaces, which loads many times faster than lists."""

    stamp: str
    words: str
    names: str


@dataclass(frozen=True)
class Index:
    records: dict[str, Record] = field(default_factory=dict)
    names: str = ""
    recurring: str = ""


def folder() -> Path:
    return platformdirs.user_cache_path("meant") / "projects"


def load(root: Path, version: str) -> Index:
    with suppress(OSError, ValueError, TypeError, zlib.error):
        written, records, names, recurring = json.loads(zlib.decompress(_path(root).read_bytes()))
        if written == version:
            return Index({name: Record(*rest) for name, *rest in records}, names, recurring)
    return Index()


def save(root: Path, version: str, index: Index) -> None:
    records = [(name, *record) for name, record in index.records.items()]
    data = json.dumps([version, records, index.names, index.recurring]).encode()
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(_path(root), zlib.compress(data, 1), mode=0o600, is_disposable=True)
        for path in sorted(folder().iterdir(), key=os.path.getmtime)[:-MOST_PROJECTS]:
            path.unlink()


def clear() -> None:
    with suppress(OSError):
        for path in list(folder().iterdir()):
            path.unlink()


def _path(root: Path) -> Path:
    return folder() / hashlib.blake2b(os.fsencode(root), digest_size=16).hexdigest()
