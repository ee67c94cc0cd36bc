"""Reading the files that people save, and adding a line to one without risk to the rest."""

import codecs
import os
import re
import stat
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from charset_normalizer import from_bytes

T = TypeVar("T")
Stamp = tuple[int, int, int] | None

MAX_BYTES = 10_000_000
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    """Without the byte order mark; line ends are as they were."""
    encoding: str
    bom: bytes

    def encode(self, text: str) -> bytes:
        """Other text, saved the way that this was."""
        return self.bom + text.encode(self.encoding)


def decode(data: bytes) -> Decoded:
    """Reads UTF-8, UTF-16 or Windows-1252. Raises ValueError for anything else."""
    match = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise ValueError("not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark")
    bom = next(filter(data.startswith, _MARKS), b"")
    return Decoded(str(match), _MARKS.get(bom, match.encoding), bom)


def user_folder() -> Path:
    return platformdirs.user_config_path("meant", appauthor=False, roaming=True)


def stamp(path: Path) -> Stamp:
    """Changes whenever the file does, or its permissions."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def read(path: Path) -> Decoded:
    status = path.stat()
    # A link to a pipe or a device could be read for ever.
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("not an ordinary file")
    if status.st_size > MAX_BYTES:
        raise ValueError(f"larger than {MAX_BYTES // 1_000_000} MB")
    return decode(path.read_bytes())


def reason(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def append_line(path: Path, line: str) -> None:
    """Adds the line in the file's own encoding and line ends. Raises OSError or ValueError.

    The file is never rewritten. One appending write is whole or absent, so neither a second
    writer nor a killed one can lose a line.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    old = read(path) if path.exists() else Decoded("", "utf-8", b"")
    if line in _LINE_END.split(old.text):
        return
    line_end = match[0] if (match := _LINE_END.search(old.text)) else "\n"
    opening = line_end if old.text and old.text[-1] not in "\r\n" else ""
    try:
        data = f"{opening}{line}{line_end}".encode(old.encoding)
    except UnicodeEncodeError:
        raise ValueError(f"{old.encoding} lacks these letters; save it as UTF-8") from None
    with path.open("ab") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


class Sources:
    """Reads a project's files, noting what went wrong and how to tell when one changes."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self._stamps: dict[Path, Stamp] = {}

    def parse(self, path: Path, parser: Callable[[str], T], *, needed: bool = False) -> T | None:
        """None if the file cannot be used, or is not there."""
        self._stamps[path] = stamp(path)
        try:
            return parser(read(path).text)
        except (FileNotFoundError, NotADirectoryError):
            if needed:
                self.problems.append(f"{path}: no such file.")
        except (OSError, ValueError) as error:
            self.problems.append(f"{path} cannot be read: {reason(error)}.")
        except RecursionError:
            self.problems.append(f"{path} cannot be read: nested too deeply.")
        return None

    def have_changed(self) -> bool:
        return any(stamp(path) != old for path, old in self._stamps.items())


def parse_toml(text: str) -> dict[str, Any]:
    return tomllib.loads(_LINE_END.sub("\n", text))


def table(data: object, *keys: str) -> dict[str, Any]:
    """The table under these keys, or an empty one."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}
