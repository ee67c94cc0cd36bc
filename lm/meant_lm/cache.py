"""Answers to model queries, kept on disk. Any fault of the disk only means a miss.

A row's key is a hash of its query, and its value is enciphered with a stream drawn from that
query. So the cache tells nothing to anyone who does not already have the text.
"""

import hashlib
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import diskcache
import platformdirs

DEFAULT_SIZE_LIMIT = 256 << 20
_LOCK_TIMEOUT_SECONDS = 0.2
_MOST_PENDING = 20_000
_FAULTS = (sqlite3.Error, diskcache.Timeout, OSError, ValueError, TypeError)


def default_folder() -> Path:
    return platformdirs.user_cache_path("meant") / "queries"


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """diskcache unpickles any row that says it is a pickle, and opens any file that a row names."""

    def get(self, key: bytes, raw: bool) -> bytes:
        return key

    def store(self, value: bytes, read: bool, key: object = None) -> tuple[int, int, None, bytes]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: object, read: bool) -> bytes | None:
        return value if isinstance(value, bytes) else None

    def remove(self, file_path: str) -> None:
        """Every value is in the database, so there is no file to remove."""


class QueryCache:
    def __init__(self, folder: Path | None, size_limit: int = DEFAULT_SIZE_LIMIT) -> None:
        self._folder, self._size_limit = folder, size_limit
        self._disk: diskcache.Cache | None = None
        self._pending: dict[bytes, bytes] = {}
        self._resting = False
        self._lock = threading.Lock()

    def get(self, query: bytes) -> bytes | None:
        return self.get_many([query])[0]

    def get_many(self, queries: Sequence[bytes]) -> list[bytes | None]:
        if self._folder is None:
            return [None] * len(queries)
        keys = list(map(_key, queries))
        sealed = list(map(self._pending.get, keys))
        with self._forgiving():
            if None in sealed and (disk := self._open()) is not None:
                sealed = [each or disk.get(key) for each, key in zip(sealed, keys, strict=True)]
        return list(map(_unsealed, sealed, queries))

    def put(self, query: bytes, answer: bytes) -> None:
        """Nothing is written before `flush`, unless very many answers are waiting."""
        if self._folder is not None:
            self._pending[_key(query)] = _cipher(zlib.compress(answer, 1), query)
            if len(self._pending) >= _MOST_PENDING:
                self.flush()

    def flush(self) -> None:
        pending, self._pending, self._resting = self._pending, {}, False
        with self._forgiving():
            if pending and (disk := self._open()) is not None:
                with disk.transact():
                    for key, sealed in list(pending.items()):
                        disk.set(key, sealed)
                if disk.volume() > self._size_limit:
                    disk.cull()

    def size(self) -> tuple[int, int]:
        """Entries, and bytes on disk."""
        with self._forgiving():
            if (disk := self._open()) is not None:
                return len(disk), disk.volume()
        return 0, 0

    def close(self) -> None:
        disk, self._disk = self._disk, None
        with suppress(*_FAULTS):
            if disk is not None:
                disk.close()

    def clear(self) -> None:
        self._pending = {}
        self.close()
        with suppress(OSError):
            for path in self._folder.glob(f"{diskcache.core.DBNAME}*") if self._folder else ():
                path.unlink()

    def _open(self) -> diskcache.Cache | None:
        with self._lock:
            if self._disk is None and self._folder is not None and not self._resting:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if os.name == "posix":
                    self._folder.chmod(0o700)
                self._disk = _ImpatientCache(
                    self._folder,
                    timeout=_LOCK_TIMEOUT_SECONDS,
                    disk=_BytesOnly,
                    size_limit=self._size_limit,
                    cull_limit=0,
                    sqlite_mmap_size=0,
                    sqlite_cache_size=512,
                    sqlite_synchronous=0,
                )
            return None if self._resting else self._disk

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """After a fault, leave the disk alone until the next flush. Start a damaged file anew."""
        try:
            yield
        except _FAULTS as fault:
            self._resting = True
            if type(fault) is sqlite3.DatabaseError:
                self.clear()


class _ImpatientCache(diskcache.Cache):  # type: ignore[misc]
    """While it opens, diskcache retries a locked database for a minute, whatever its timeout.

    It has no public way to say otherwise, hence the upper bound on its version.
    """

    @property
    def _sql_retry(self) -> object:
        self._con.execute(f"PRAGMA busy_timeout = {_LOCK_TIMEOUT_SECONDS * 1000:.0f}")
        return self._sql

    def reset(self, key: str, value: object = diskcache.ENOVAL, update: bool = True) -> object:
        if not key.startswith("sqlite_") or value is diskcache.ENOVAL:
            return super().reset(key, value, update)
        pragma = key.removeprefix("sqlite_")
        if self._sql(f"PRAGMA {pragma}").fetchall() != [(value,)]:
            self._sql(f"PRAGMA {pragma} = {value}").fetchall()
        return value


def _key(query: bytes) -> bytes:
    return hashlib.blake2b(query, digest_size=16).digest()


def _unsealed(sealed: bytes | None, query: bytes) -> bytes | None:
    try:
        return zlib.decompress(_cipher(sealed, query)) if sealed else None
    except zlib.error:
        return None


def _cipher(data: bytes, query: bytes) -> bytes:
    """Its own inverse."""
    stream = hashlib.shake_128(query).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
