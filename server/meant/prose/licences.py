"""Tells the paragraphs of standard licences, which nobody may reword, by their clauses."""

import string
import struct
from pathlib import Path
from zlib import crc32

FINGERPRINTS = Path(__file__).with_name("licences.crc32")  # Made by training/licences.py.

_SHORTEST_CLAUSE = 20  # In letters, as are the next.
_END_LENGTH = 48
_LEAST_MATCH = 40

_ENDS = ".,;:()"
_FOLD = bytes.maketrans(
    (string.ascii_uppercase + _ENDS).encode(), (string.ascii_lowercase + "." * len(_ENDS)).encode()
)
_DROPPED = bytes(set(range(256)) - set((string.ascii_letters + _ENDS).encode()))
_KNOWN = frozenset(number for (number,) in struct.iter_unpack("<I", FINGERPRINTS.read_bytes()))


def clauses(text: str) -> list[bytes]:
    """The letters between two marks of punctuation, however the text is wrapped or quoted."""
    letters = text.encode("ascii", "ignore").translate(_FOLD, _DROPPED)
    return [clause for clause in letters.split(b".") if len(clause) >= _SHORTEST_CLAUSE]


def fingerprints(clause: bytes) -> tuple[int, int]:
    """Of both ends, since a project may put its own name at either."""
    return crc32(clause[:_END_LENGTH]), crc32(clause[-_END_LENGTH:])


def is_licence(text: str) -> bool:
    found = clauses(text)
    matched = sum(len(clause) for clause in found if not _KNOWN.isdisjoint(fingerprints(clause)))
    return matched >= _LEAST_MATCH and 2 * matched >= sum(map(len, found))
