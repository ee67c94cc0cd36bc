"""The one file format of every model part: a versioned header, then arrays to memory-map.

meant-table 1\\n   {"about": ..., "arrays": {name: [dtype, shape, offset]}, ...}\\n   arrays
"""

import json
import mmap
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FORMAT = 1
_MAGIC = b"meant-table "
_ALIGNMENT = 64


class ModelError(Exception):
    """A model cannot be used. The message says why, to a user."""


@dataclass(frozen=True)
class Table:
    about: dict[str, Any]
    arrays: dict[str, Array]
    checksum: int


def write_table(
    path: Path, arrays: Mapping[str, Array], is_private: bool = False, **about: Any
) -> None:
    """Replace the file in one step, so that an unfinished build is never loaded."""
    layout, body = {}, bytearray()
    for name, array in arrays.items():
        layout[name] = (array.dtype.str, array.shape, len(body))
        body += array.tobytes()
        body += bytes(-len(body) % _ALIGNMENT)
    contents = {"about": about, "arrays": layout}
    header = contents | {"size": len(body), "checksum": _checksum(contents, body)}
    head = _MAGIC + f"{FORMAT}\n{json.dumps(header)}".encode()
    head += b" " * (-(len(head) + 1) % _ALIGNMENT) + b"\n"
    unfinished = path.with_suffix(".unfinished")
    unfinished.unlink(missing_ok=True)
    try:
        unfinished.touch(0o600 if is_private else 0o666, exist_ok=False)
        with unfinished.open("wb") as file:
            file.writelines((head, body))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def read_table(path: Path, verify: bool = False) -> Table:
    """Map the file. To `verify` is to read it instead, which on Windows leaves it replaceable."""
    try:
        with path.open("rb") as file:
            first_line = file.readline(_ALIGNMENT)
            if not first_line.startswith(_MAGIC):
                raise ModelError(f"{path} is not a Meant model.")
            if int(first_line.removeprefix(_MAGIC)) > FORMAT:
                raise ModelError(f"{path} was built by a newer Meant. Upgrade, or build it again.")
            header = json.loads(file.readline())
            body = memoryview(file.read()) if verify else _mapped(file)
        if len(body) < header["size"]:
            raise ModelError(f"{path} is truncated. Build it again.")
        contents = {"about": header["about"], "arrays": header["arrays"]}
        if verify and _checksum(contents, body) != header["checksum"]:
            raise ValueError("wrong checksum")
        arrays = {
            name: np.frombuffer(body, dtype, int(np.prod(shape)), offset).reshape(shape)
            for name, (dtype, shape, offset) in header["arrays"].items()
        }
        return Table(header["about"], arrays, header["checksum"])
    except OSError as error:
        raise ModelError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path} is damaged. Build it again.") from error


def _mapped(file: BinaryIO) -> memoryview:
    return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[file.tell() :]


def _checksum(contents: Mapping[str, object], body: bytearray | memoryview) -> int:
    return zlib.crc32(body, zlib.crc32(json.dumps(contents).encode()))
