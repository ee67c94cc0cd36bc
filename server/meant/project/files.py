"""Reading the files that people save, and changing one without risk to what it holds."""

import os
import re
import stat
import tomllib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from meant.project.decoding import Decoded, decode

T = TypeVar("T")
Stamp = tuple[int, int, int] | None

_MAX_BYTES = 10_000_000
LINE_END = re.compile(r"\r\n|\r|\n")


def user_folder() -> Path:
    return platformdirs.user_config_path("meant", appauthor=False, roaming=True)


def is_on_a_network(path: str) -> bool:
    """Windows connects to the host, and signs in, to open such a path."""
    return path.strip().replace("\\", "/").startswith("//")


def stamp(path: Path) -> Stamp:
    """Changes whenever the file does, or its permissions."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def read(path: Path) -> Decoded:
    """Raises OSError or ValueError."""
    status = path.stat()
    # A link to a pipe or a device could be read for ever.
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("not an ordinary file")
    refuse_large(status.st_size)
    return decode(path.read_bytes())


def reason(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def refuse_large(size: int) -> None:
    if size > _MAX_BYTES:
        raise ValueError(f"larger than {_MAX_BYTES // 1_000_000} MB")


def refuse_link(path: Path) -> None:
    """Whoever wrote the project chose where its links lead."""
    if path.is_symlink():
        raise ValueError("it is a link, and a project's links are not written through")


def write_whole(path: Path, data: bytes, mode: int = 0o666, is_disposable: bool = False) -> None:
    """Whoever reads the file, even after a crash, finds all of the old or all of the new."""
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if not is_disposable:
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Sources:
    """Reads a project's files, noting what went wrong and how to tell when one changes."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self.lists: set[Path] = set()
        """Those that hold words or findings, and so are no prose."""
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

    def parse_list(self, path: Path, parser: Callable[[str], T], needed: bool = False) -> T | None:
        self.lists.add(Path(os.path.normpath(path)))
        return self.parse(path, parser, needed=needed)

    def is_there(self, path: Path) -> bool:
        self._stamps[path] = stamp(path)
        return self._stamps[path] is not None

    def have_changed(self) -> bool:
        return any(stamp(path) != old for path, old in self._stamps.items())


@lru_cache(maxsize=4)
def parse_toml(text: str) -> dict[str, Any]:
    return tomllib.loads(LINE_END.sub("\n", text))


def table(data: object, *keys: str) -> dict[str, Any]:
    """The table under these keys, or an empty one."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}
